import java.util.Arrays;

/** Keeps the newest objects and drops the oldest, so the capacity sets how long each one lives. */
final class Window implements Runnable {
    /** Slots come in pages, so that a large window is not itself a humongous object. */
    private static final int PAGE_SLOTS = 4096;

    private final Object[][] pages;
    private final int capacity;
    private final int objectBytes;
    private int next;

    Window(int capacity, int objectBytes) {
        this.capacity = Math.max(1, capacity);
        this.objectBytes = objectBytes;
        pages = new Object[(this.capacity - 1) / PAGE_SLOTS + 1][Math.min(this.capacity, PAGE_SLOTS)];
    }

    /** A window for objects that the caller makes. */
    Window(int capacity) {
        this(capacity, 0);
    }

    @Override
    public void run() {
        add(Payload.ofSize(objectBytes));
    }

    void add(Object object) {
        pages[next / PAGE_SLOTS][next % PAGE_SLOTS] = object;
        next = next + 1 == capacity ? 0 : next + 1;
    }

    void clear() {
        for (Object[] page : pages) {
            Arrays.fill(page, null);
        }
    }
}
