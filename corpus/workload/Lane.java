import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** The work of one thread: actions, each repeated a fixed number of times, interleaved evenly and paced. */
final class Lane {
    private static final int TICKS = 10_000;
    private static final long SHORTEST_SLEEP_NANOS = 1_000_000;

    private final List<Task> tasks = new ArrayList<>();
    private final double seconds;

    /** The lane takes at least this long; zero runs it flat out. */
    Lane(double seconds) {
        this.seconds = seconds;
    }

    Lane repeat(long times, Runnable action) {
        return repeatBetween(0, 1, times, action);
    }

    /** Confines the repeats to a part of the run, given as fractions of it. */
    Lane repeatBetween(double from, double to, long times, Runnable action) {
        tasks.add(new Task(from, to, times, action));
        return this;
    }

    void run() {
        long start = System.nanoTime();
        Task[] all = tasks.toArray(new Task[0]);
        for (int tick = 1; tick <= TICKS; tick++) {
            double progress = (double) tick / TICKS;
            for (Task task : all) {
                task.advanceTo(progress);
            }
            // A lane that fell behind catches up, as a service works off its backlog after a pause.
            long ahead = start + (long) (progress * seconds * 1e9) - System.nanoTime();
            if (ahead > SHORTEST_SLEEP_NANOS) {
                LockSupport.parkNanos(ahead);
            }
        }
    }

    private static final class Task {
        private final double from;
        private final double to;
        private final long times;
        private final Runnable action;
        private long done;

        Task(double from, double to, long times, Runnable action) {
            this.from = from;
            this.to = to;
            this.times = times;
            this.action = action;
        }

        void advanceTo(double progress) {
            // Rounding puts a single repeat in the middle of its span, away from start-up and exit.
            long due = Math.round(times * Math.min(1, (progress - from) / (to - from)));
            for (; done < due; done++) {
                action.run();
            }
        }
    }
}
