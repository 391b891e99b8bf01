import java.util.Arrays;

/**
 * Breaks up a heap that is swept but not compacted. Each wave holds small objects until they are promoted,
 * drops all but a sprinkling of them, waits for a sweep, then holds large objects that fit none of the holes.
 */
final class Fragmenter implements Runnable {
    private static final int SMALL_BYTES = 1024;
    private static final int SMALL_PER_SURVIVOR = 16;
    /** The large objects need only this fraction of the space that the small ones left. */
    private static final int LARGE_SHARE_DIVISOR = 2;

    private final int smallCount;
    private final int stepsPerLarge;
    private final Object[] small;
    private final Window survivors;
    private final Window large;
    private int step;

    Fragmenter(long waveBytes, int largeBytes) {
        smallCount = (int) (waveBytes / SMALL_BYTES);
        stepsPerLarge = LARGE_SHARE_DIVISOR * largeBytes / SMALL_BYTES;
        small = new Object[smallCount];
        survivors = new Window(smallCount / SMALL_PER_SURVIVOR);
        large = new Window(smallCount / stepsPerLarge, largeBytes);
    }

    /** Four phases of equal length: small objects, rest, large objects, rest. */
    int stepsPerWave() {
        return 4 * smallCount;
    }

    @Override
    public void run() {
        int phase = step / smallCount;
        int position = step % smallCount;
        if (phase == 0) {
            small[position] = Payload.ofSize(SMALL_BYTES);
        } else if (phase == 1 && position == 0) {
            keepOnlySurvivors();
        } else if (phase == 2 && position % stepsPerLarge == 0) {
            large.run();
        } else if (phase == 3 && position == 0) {
            large.clear();
        }
        step = (step + 1) % stepsPerWave();
    }

    /** Survivors are picked only now: held apart from the start, they would be promoted side by side. */
    private void keepOnlySurvivors() {
        for (int i = 0; i < smallCount; i += SMALL_PER_SURVIVOR) {
            survivors.add(small[i]);
        }
        Arrays.fill(small, null);
    }
}
