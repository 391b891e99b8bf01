import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Requests that no JVM can meet, one for each kind of OutOfMemoryError. */
final class Excess {
    private static final long PETABYTE = 1L << 50;
    private static final List<Object> KEPT = new ArrayList<>();

    private Excess() {}

    static void heap() {
        KEPT.add(new byte[Integer.MAX_VALUE / 2]);
    }

    static void array() {
        KEPT.add(new byte[Integer.MAX_VALUE]);
    }

    static void directBuffers() {
        while (true) {
            KEPT.add(ByteBuffer.allocateDirect(1 << 20));
        }
    }

    static void stack() {
        new Thread(null, () -> {}, "deep", PETABYTE).start();
    }

    static void nativeMemory() {
        try {
            Field field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
            field.setAccessible(true);
            field.getType().getMethod("allocateMemory", long.class).invoke(field.get(null), PETABYTE);
        } catch (ReflectiveOperationException failure) {
            throw failure.getCause() instanceof Error ? (Error) failure.getCause() : new AssertionError(failure);
        }
    }
}
