import java.util.ArrayList;
import java.util.List;

/** Distinct strings that all stay live, so that deduplication tracks them and saves nothing. */
final class Strings implements Runnable {
    private static final int PAGE_SLOTS = 4096;

    private final List<String[]> pages = new ArrayList<>();
    private int count;

    @Override
    public void run() {
        if (count % PAGE_SLOTS == 0) {
            pages.add(new String[PAGE_SLOTS]);
        }
        pages.get(count / PAGE_SLOTS)[count % PAGE_SLOTS] = Integer.toString(count);
        count++;
    }
}
