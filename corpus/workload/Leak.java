import java.util.ArrayList;
import java.util.List;

/** Entries that are added and never removed. */
final class Leak implements Runnable {
    static final int ENTRY_BYTES = 4096;

    private final List<byte[]> entries = new ArrayList<>();

    @Override
    public void run() {
        entries.add(Payload.ofSize(ENTRY_BYTES));
    }
}
