import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Fills metaspace by defining one class again and again, each time in a new loader. */
final class ClassLoading implements Runnable {
    /** Any class of a few kilobytes will do; the copies are never initialised. */
    private static final byte[] CLASS_FILE = read("Plan.class");

    private final Window kept;

    ClassLoading(int classesKept) {
        kept = new Window(classesKept);
    }

    @Override
    public void run() {
        kept.add(new Loader().defineCopy());
    }

    private static byte[] read(String resource) {
        try (InputStream input = ClassLoading.class.getResourceAsStream(resource)) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            for (int next = input.read(); next >= 0; next = input.read()) {
                bytes.write(next);
            }
            return bytes.toByteArray();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static final class Loader extends ClassLoader {
        Class<?> defineCopy() {
            return defineClass(null, CLASS_FILE, 0, CLASS_FILE.length);
        }
    }
}
