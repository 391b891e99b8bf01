import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Runs a seeded, fixed amount of work that is composed from key=value arguments. */
public final class Workload {
    private static final int EXIT_FAILED = 1;
    private static final int EXIT_BAD_ARGUMENT = 2;
    /** The status that -XX:+ExitOnOutOfMemoryError also uses. */
    private static final int EXIT_OUT_OF_MEMORY = 3;

    /** Static, so that the data of a finished lane stays live until the JVM exits. */
    private static List<Lane> lanes;

    /** Only on request, since printing takes memory. */
    private static boolean printsErrors;

    public static void main(String[] arguments) throws Exception {
        // Halting needs these classes, and they cannot be looked up once memory has run out.
        for (String name : new String[] {"Shutdown", "Runtime", "OutOfMemoryError"}) {
            Class.forName("java.lang." + name);
        }
        Thread.setDefaultUncaughtExceptionHandler(Workload::halt);

        Parameters parameters = new Parameters(arguments);
        String figuresFile = parameters.text("figures");
        boolean finalGc = parameters.count("final_gc", 0) > 0;
        boolean exitWhileMarking = parameters.count("exit_while_marking", 0) > 0;
        printsErrors = parameters.count("print_errors", 0) > 0;
        JvmFigures figures = new JvmFigures();
        lanes = Plan.lanes(parameters);
        parameters.rejectUnused();

        runAll(figures);
        if (exitWhileMarking) {
            startMarking(figures);
        }
        finish(figures, finalGc, figuresFile);
    }

    private static void runAll(JvmFigures figures) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (Lane lane : lanes) {
            Runnable work = () -> {
                lane.run();
                figures.retireCurrentThread();
            };
            threads.add(new Thread(work, "worker-" + threads.size()));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
    }

    /** With -XX:+ExplicitGCInvokesConcurrent, returns after the first pause of a cycle that is still running. */
    private static void startMarking(JvmFigures figures) {
        long before = figures.collections();
        Thread requester = new Thread(System::gc);
        requester.setDaemon(true);
        requester.start();
        while (figures.collections() == before) {
            Thread.yield();
        }
    }

    private static void finish(JvmFigures figures, boolean finalGc, String file) throws IOException {
        long allocatedBytes = figures.allocatedBytes();
        if (finalGc) {
            // A log only accounts for what was allocated before its last collection.
            System.gc();
        }
        if (file != null) {
            figures.write(file, allocatedBytes);
        }
    }

    private static void halt(Thread thread, Throwable failure) {
        if (failure instanceof OutOfMemoryError) {
            if (printsErrors) {
                System.err.println("Exception in thread \"" + thread.getName() + "\" " + failure);
            }
            Runtime.getRuntime().halt(EXIT_OUT_OF_MEMORY);
        }
        failure.printStackTrace();
        Runtime.getRuntime().halt(failure instanceof IllegalArgumentException ? EXIT_BAD_ARGUMENT : EXIT_FAILED);
    }
}
