import java.util.*;

/** The program that the choice of sites was tuned on, and that the corpus's recordings are of. */
public class Shop extends Service {
    private static final List<Object> catalogue = new ArrayList<>(), audit = new ArrayList<>();
    private static final Object[] sessions = new Object[600], basket = new Object[3000];
    private static int inBasket;

    public static void main(String[] arguments) {
        new Shop().run(arguments);
    }

    void load() {
        for (int i = 0; i < 12_000; i++) catalogue.add(new byte[1000]);
        catalogue.add(new long[400_000]);
    }

    void serve(int tick) {
        for (int i = 0; i < 200; i++) sink = render(tick + i);
        for (int i = 0; i < 4; i++) sink = thumbnail();
        for (int i = 0; i < 6; i++) signIn(tick * 6 + i);
    }

    private String render(int id) {
        StringBuilder page = new StringBuilder();
        for (int row = 0; row < 40; row++) page.append("<tr><td>item ").append(id + row).append("</td></tr>");
        return page.toString();
    }

    private byte[] thumbnail() {
        return new byte[60_000];
    }

    private void signIn(int id) {
        sessions[id % sessions.length] = new byte[6000];
    }

    void misbehave(String fault, int tick, double progress) {
        if (fault.startsWith("leak")) remember();
        if (fault.equals("humongous") && tick % 6 == 0) sink = export();
        if (fault.endsWith("gc") && tick % 100 == 50) tidy();
        if (fault.equals("spike") && progress > 0.6 && progress < 0.68) reprice();
        if (fault.equals("copies")) copy();
        if (fault.equals("chunks") && tick % 250 == 200) rotate();
    }

    private void remember() {
        for (int i = 0; i < 30; i++) audit.add(new byte[2000]);
    }

    private byte[] export() {
        return new byte[2_200_000];
    }

    private void copy() {
        for (int i = 0; i < 100; i++) sink = new int[2000];
    }

    /** Each start and stop of a recording ends a chunk. */
    private void rotate() {
        try (jdk.jfr.Recording other = new jdk.jfr.Recording()) {
            other.start();
        }
    }

    private void tidy() {
        System.gc();
    }

    private void reprice() {
        for (int i = 0; i < 800; i++) basket[inBasket++ % basket.length] = new long[1000];
    }
}
