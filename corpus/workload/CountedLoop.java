/** A long int loop. Without UseCountedLoopSafepoints the compiled form has no safepoint poll. */
final class CountedLoop implements Runnable {
    private final int iterations;
    private long state = 1;

    CountedLoop(int millions) {
        iterations = millions * 1_000_000;
        // Short calls get the whole method compiled before the first long one.
        for (int i = 0; i < 20_000; i++) {
            state = mix(state, 1000);
        }
    }

    @Override
    public void run() {
        state = mix(state, iterations);
    }

    private static long mix(long value, int iterations) {
        for (int i = 0; i < iterations; i++) {
            value = value * 31 + (value >>> 7) + i;
        }
        return value;
    }
}
