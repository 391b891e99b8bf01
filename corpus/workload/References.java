import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/** Objects that the collector has to treat specially: soft, weak and finalizable ones. */
final class References {
    static final int SOFT_ENTRY_BYTES = 16 * 1024;
    private static final int SOFT_READS_PER_ADD = 64;

    private final List<SoftReference<byte[]>> softCache = new ArrayList<>();
    private final Window weak;
    private final Window referents;
    private int nextRead;

    References(int weakKept, int referentsKept) {
        weak = new Window(weakKept);
        referents = new Window(referentsKept);
    }

    /** An unbounded cache. Reading its entries keeps them recently used, so only a last resort clears them. */
    void addSoft() {
        softCache.add(new SoftReference<>(Payload.ofSize(SOFT_ENTRY_BYTES)));
        for (int i = 0; i < SOFT_READS_PER_ADD; i++) {
            nextRead = (nextRead + 1) % softCache.size();
            softCache.get(nextRead).get();
        }
    }

    void addWeak() {
        Object referent = new Object();
        referents.add(referent);
        weak.add(new WeakReference<>(referent));
    }

    void addFinalizable() {
        new Finalizable();
    }

    private static final class Finalizable {
        private static int finalized;

        /** The JVM does not register an object whose finalizer is empty. */
        @Override
        protected void finalize() {
            finalized++;
        }
    }
}
