import com.sun.management.ThreadMXBean;
import java.io.FileWriter;
import java.io.IOException;
import java.io.Writer;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicLong;

/** The JVM's own account of the run, against which a reading of its log can be checked. */
final class JvmFigures {
    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans();
    private final AtomicLong retiredBytes = new AtomicLong();

    /** A thread's allocation counter is lost when the thread ends. */
    void retireCurrentThread() {
        retiredBytes.addAndGet(threads.getThreadAllocatedBytes(Thread.currentThread().getId()));
    }

    long allocatedBytes() {
        long total = retiredBytes.get();
        for (long bytes : threads.getThreadAllocatedBytes(threads.getAllThreadIds())) {
            total += Math.max(0, bytes);
        }
        return total;
    }

    long collections() {
        long total = 0;
        for (GarbageCollectorMXBean collector : collectors) {
            total += collector.getCollectionCount();
        }
        return total;
    }

    void write(String file, long allocatedBytes) throws IOException {
        try (Writer writer = new FileWriter(file)) {
            StringJoiner entries = new StringJoiner(", ", "{", "}");
            for (GarbageCollectorMXBean collector : collectors) {
                entries.add("\"" + collector.getName() + "\": {\"count\": " + collector.getCollectionCount()
                        + ", \"time_ms\": " + collector.getCollectionTime() + "}");
            }
            writer.write("{\"allocated_bytes\": " + allocatedBytes + ", \"collectors\": " + entries + "}\n");
        }
    }
}
