import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;

/** What the drivers share: key=value arguments, seeded choices, pacing and the check of the result. */
abstract class Driver {
    static final String LOOPBACK = "127.0.0.1";
    final SplittableRandom random = new SplittableRandom(1);
    private final Map<String, Integer> arguments = new HashMap<>();
    private int checks;
    private long paceStart;

    abstract void work() throws Exception;

    /** The first argument names the driver. */
    public static void main(String[] words) {
        int status = 1;
        try {
            Driver driver = (Driver) Class.forName(words[0]).getDeclaredConstructor().newInstance();
            for (int i = 1; i < words.length; i++) {
                String[] pair = words[i].split("=");
                driver.arguments.put(pair[0], Integer.valueOf(pair[1]));
            }
            System.out.println("Started");
            driver.work();
            if (driver.checks == 0) throw new IllegalStateException("nothing was checked");
            System.out.println("Results checked: " + driver.checks);
            // A thread's CPU time leaves /proc with the thread, so the recorder reads it before the exit.
            if (Boolean.getBoolean("driver.hold")) System.in.read();
            status = 0;
        } catch (Throwable failure) {
            failure.printStackTrace();
        } finally {
            // The servers' threads would keep the JVM alive.
            Runtime.getRuntime().halt(status);
        }
    }

    int argument(String name) {
        return arguments.get(name);
    }

    /** `expected` is worked out by the driver, without the application. */
    void check(long expected, long actual) {
        if (expected != actual) throw new IllegalStateException("expected " + expected + ", got " + actual);
        checks++;
    }

    /** Spreads the steps over `seconds` in bursts of ten, and catches up after a pause as real traffic does. */
    void pace(int step, int steps) {
        if (step == 0) paceStart = System.nanoTime();
        if (step % 10 != 0) return;
        long length = argument("seconds") * 1_000_000_000L, elapsed = System.nanoTime() - paceStart;
        if (elapsed > length + 120_000_000_000L) throw new IllegalStateException("the load is two minutes late");
        LockSupport.parkNanos(length / steps * step - elapsed);
    }

    /** Low numbers are the most frequent, as with words and customers. */
    int skewed(int bound) {
        return (int) Math.pow(bound, random.nextDouble()) - 1;
    }
}
