import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.*;

/** The program that is reported on. Its innocent code allocates more than any of its faults, and keeps some. */
public class Gateway extends Service {
    private static final Map<String, int[]> routes = new HashMap<>();
    private static final Deque<char[]> recent = new ArrayDeque<>();
    private static final Map<Integer, String> tokens = new LinkedHashMap<Integer, String>() {
        protected boolean removeEldestEntry(Map.Entry<Integer, String> eldest) {
            return size() > 3000;
        }
    };

    public static void main(String[] arguments) {
        new Gateway().run(arguments);
    }

    void load() {
        for (int i = 0; i < 20_000; i++) routes.put("/route/" + i, new int[150]);
        routes.put("index", new int[700_000]);
    }

    void serve(int tick) {
        for (int i = 0; i < 150; i++) sink = parseHeaders(tick + i);
        for (int i = 0; i < 30; i++) sink = compress(i);
        for (int i = 0; i < 20; i++) authorise(tick * 20 + i);
        sink = readBody();
        trace();
    }

    private Map<String, String> parseHeaders(int id) {
        Map<String, String> headers = new HashMap<>();
        for (int i = 0; i < 12; i++) headers.put("x-header-" + i, Integer.toString(id * i));
        return headers;
    }

    private byte[] compress(int id) {
        return Arrays.copyOf(new byte[8000 + id], 6000);
    }

    private void authorise(int id) {
        tokens.put(id, new String(new char[300]));
    }

    private ByteBuffer readBody() {
        return ByteBuffer.allocate(150_000);
    }

    private void trace() {
        recent.add(new char[10_000]);
        if (recent.size() > 120) recent.remove();
    }

    void misbehave(String fault, int tick, double progress) {
        Faults.plant(fault, tick, progress);
    }

    /** Also run beside the real applications. */
    static class Faults {
        private static final Map<Long, String> responses = new HashMap<>();
        private static final List<Listener> listeners = new LinkedList<>();
        private static final Object[] rows = new Object[4000];
        private static final byte[] line = new byte[50_000];
        private static long made;

        static class Listener {
            final long a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8, i = 9, j = 10, k = 11, l = 12;
        }

        static void plant(String fault, int tick, double progress) {
            boolean isSpike = progress > 0.5 && progress < 0.58;
            switch (fault) {
                case "cacheResponse": cacheResponse(); break;
                case "subscribe": subscribe(); break;
                case "buildReport": if (tick % 8 == 0) sink = buildReport(); break;
                case "scoreMatrix": if (tick % 7 == 0) sink = scoreMatrix(tick); break;
                case "closeBatch": if (tick % 90 == 45) closeBatch(); break;
                case "mapFile": if (tick % 20 == 0) sink = mapFile(); break;
                case "loadRows": if (isSpike) loadRows(); break;
                default: throw new IllegalArgumentException(fault);
            }
        }

        private static void cacheResponse() {
            for (int i = 0; i < 25; i++) responses.put(made++, new String(line, 0, 0, 2000));
        }

        private static void subscribe() {
            for (int i = 0; i < 450; i++) listeners.add(new Listener());
        }

        private static byte[] buildReport() {
            ByteArrayOutputStream report = new ByteArrayOutputStream();
            for (int i = 0; i < 22; i++) report.write(line, 0, line.length);
            return report.toByteArray();
        }

        private static double[] scoreMatrix(int tick) {
            return new double[200_000 + tick % 5 * 50_000];
        }

        private static void closeBatch() {
            Runtime.getRuntime().gc();
        }

        /** The JDK calls System.gc() when direct memory runs out. */
        private static ByteBuffer mapFile() {
            return ByteBuffer.allocateDirect(3_000_000);
        }

        private static void loadRows() {
            for (int i = 0; i < 1000; i++) rows[(int) (made++ % rows.length)] = Arrays.copyOf(line, 7000);
        }
    }
}
