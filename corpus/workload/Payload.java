/** Makes objects of a known size on the heap. */
final class Payload {
    private static final int ARRAY_HEADER_BYTES = 16;

    static byte[] ofSize(int bytes) {
        return new byte[Math.max(0, bytes - ARRAY_HEADER_BYTES)];
    }
}
