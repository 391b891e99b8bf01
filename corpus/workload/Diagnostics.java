import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.ObjectName;

/** What monitoring tools do to a JVM. */
final class Diagnostics {
    /** The same operation as jcmd GC.class_histogram, which forces a Full GC. */
    static void classHistogram() {
        try {
            ManagementFactory.getPlatformMBeanServer().invoke(
                    new ObjectName("com.sun.management:type=DiagnosticCommand"),
                    "gcClassHistogram",
                    new Object[] {new String[0]},
                    new String[] {String[].class.getName()});
        } catch (JMException failure) {
            throw new IllegalStateException(failure);
        }
    }

    static void threadDump() {
        ManagementFactory.getThreadMXBean().dumpAllThreads(true, false);
    }
}
