import java.util.concurrent.locks.LockSupport;

/** A mostly idle thread pool: stacks for the collector to scan, and TLABs that are barely used. */
final class IdleThreads {
    private static final long STACK_BYTES_PER_FRAME = 256;
    private static final long BASE_STACK_BYTES = 512 * 1024;

    private static volatile Object lastAllocated;

    /** Each thread allocates one object every wakeMillis; with zero it never wakes. */
    static void start(int count, int stackDepth, int wakeMillis) {
        long stackBytes = BASE_STACK_BYTES + stackDepth * STACK_BYTES_PER_FRAME;
        for (int i = 0; i < count; i++) {
            Thread thread = new Thread(null, () -> descend(stackDepth, wakeMillis), "idle-" + i, stackBytes);
            thread.setDaemon(true);
            thread.start();
        }
    }

    private static void descend(int depth, int wakeMillis) {
        if (depth > 0) {
            descend(depth - 1, wakeMillis);
            return;
        }
        while (true) {
            // An array, because the interpreter of JDK 8 places plain objects outside the TLAB.
            lastAllocated = Payload.ofSize(64);
            LockSupport.parkNanos(wakeMillis > 0 ? wakeMillis * 1_000_000L : Long.MAX_VALUE);
        }
    }
}
