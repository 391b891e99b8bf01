import java.util.SplittableRandom;
import java.util.zip.Deflater;

/** Spends its time in JNI critical sections: Deflater pins both arrays while zlib works. */
final class Compression implements Runnable {
    static final int BLOCK_BYTES = 256 * 1024;

    private final byte[] input = new byte[BLOCK_BYTES];
    private final byte[] output = new byte[BLOCK_BYTES];
    private final Deflater deflater = new Deflater(Deflater.BEST_COMPRESSION);

    Compression(SplittableRandom random) {
        // A small alphabet gives zlib many matches to compare, which makes each call long.
        for (int i = 0; i < input.length; i++) {
            input[i] = (byte) random.nextInt(8);
        }
    }

    @Override
    public void run() {
        deflater.reset();
        // A young copy, so that what is pinned lies in a region that G1 wants to evacuate.
        deflater.setInput(input.clone());
        deflater.finish();
        while (!deflater.finished()) {
            deflater.deflate(output);
        }
    }
}
