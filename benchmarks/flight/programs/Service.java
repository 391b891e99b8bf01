import java.util.concurrent.locks.LockSupport;

/** A paced service. Its arguments are the fault to plant and the seconds to run. */
abstract class Service {
    private static final int TICKS_PER_SECOND = 200;
    static volatile Object sink;

    abstract void load();

    abstract void serve(int tick);

    /** `progress` runs from 0 to 1. */
    abstract void misbehave(String fault, int tick, double progress);

    void run(String[] arguments) {
        load();
        int ticks = Integer.parseInt(arguments[1]) * TICKS_PER_SECOND;
        long start = System.nanoTime();
        for (int tick = 0; tick < ticks; tick++) {
            serve(tick);
            misbehave(arguments[0], tick, (double) tick / ticks);
            LockSupport.parkNanos(start + tick * (1_000_000_000L / TICKS_PER_SECOND) - System.nanoTime());
        }
    }
}
