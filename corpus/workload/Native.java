import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

/**
 * A program for crash reports, native memory summaries and jstat. It churns the heap all the time, does what each line
 * of its input says, and answers "done".
 */
public class Native {
    private static final int MEGABYTE = 1 << 20;
    private static final List<Object> KEPT = new ArrayList<>();
    static volatile Object garbage;

    public static void main(String[] arguments) throws Exception {
        daemon(Native::churn);
        Scanner input = new Scanner(System.in);
        while (input.hasNext()) {
            String command = input.next();
            for (int left = input.nextInt(); left > 0; left--) {
                perform(command);
            }
            System.out.println("done");
        }
    }

    private static void perform(String command) throws Exception {
        switch (command) {
            case "heap":
                for (int part = 0; part < 8192; part++) {
                    KEPT.add(new byte[108]);
                }
                break;
            case "direct":
                KEPT.add(ByteBuffer.allocateDirect(MEGABYTE));
                break;
            case "threads":
                daemon(() -> sleep(Long.MAX_VALUE));
                break;
            case "wait":
                sleep(1);
                break;
            case "collect":
                System.gc();
                break;
            case "monitor":
                startHadoopMonitor();
                break;
            case "crash":
                java.lang.reflect.Field field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
                field.setAccessible(true);
                field.getType().getMethod("putAddress", long.class, long.class).invoke(field.get(null), 0L, 0L);
                break;
            default:
                throw new IllegalArgumentException(command);
        }
    }

    /** By reflection, so that the workloads compile without Hadoop. */
    private static void startHadoopMonitor() throws Exception {
        Class<?> configuration = Class.forName("org.apache.hadoop.conf.Configuration");
        Class<?> type = Class.forName("org.apache.hadoop.util.JvmPauseMonitor");
        Object monitor = type.getConstructor().newInstance();
        type.getMethod("init", configuration).invoke(monitor, configuration.getConstructor().newInstance());
        type.getMethod("start").invoke(monitor);
    }

    private static void churn() {
        while (true) {
            for (int count = 0; count < 200; count++) {
                garbage = new byte[1000];
            }
            sleep(1);
        }
    }

    private static void daemon(Runnable work) {
        Thread thread = new Thread(work);
        thread.setDaemon(true);
        thread.start();
    }

    private static void sleep(long milliseconds) {
        try {
            Thread.sleep(milliseconds);
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
        }
    }
}
