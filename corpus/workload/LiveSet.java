import java.util.SplittableRandom;

/** Long-lived data of constant size, built at start-up. */
final class LiveSet {
    /** Small pages spread the references over the old generation, as a real object graph does. */
    private static final int PAGE_SLOTS = 64;

    private final Object[][] pages;
    private final int objectBytes;
    private final SplittableRandom random;

    LiveSet(int objects, int objectBytes, SplittableRandom random) {
        this.objectBytes = objectBytes;
        this.random = random;
        pages = new Object[objects / PAGE_SLOTS][];
        for (int page = 0; page < pages.length; page++) {
            pages[page] = new Object[PAGE_SLOTS];
            for (int slot = 0; slot < PAGE_SLOTS; slot++) {
                pages[page][slot] = Payload.ofSize(objectBytes);
            }
        }
    }

    /** Leaves garbage scattered through the old generation. */
    void replaceOne() {
        anyPage()[random.nextInt(PAGE_SLOTS)] = Payload.ofSize(objectBytes);
    }

    /** Dirties two cards without allocating. */
    void swapTwo() {
        Object[] first = anyPage();
        Object[] second = anyPage();
        int slot = random.nextInt(PAGE_SLOTS);
        Object moved = first[slot];
        first[slot] = second[slot];
        second[slot] = moved;
    }

    private Object[] anyPage() {
        return pages[random.nextInt(pages.length)];
    }
}
