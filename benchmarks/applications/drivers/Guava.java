import com.google.common.cache.*;
import java.util.Arrays;

/** Serves blobs of mixed sizes from a cache that is bounded by weight. Each request copies its blob. */
class Guava extends Driver {
    void work() {
        LoadingCache<Integer, byte[]> cache = CacheBuilder.newBuilder()
            .maximumWeight(argument("cache_mb") * 1_000_000L)
            .weigher((Integer key, byte[] blob) -> blob.length)
            .build(CacheLoader.from(Guava::blob));
        long expected = 0, served = 0;
        for (int request = 0; request < argument("requests"); request++) {
            int key = skewed(argument("keys"));
            byte[] response = cache.getUnchecked(key).clone();
            expected += (byte) key;
            served += response[response.length - 1];
        }
        check(expected, served);
    }

    private static byte[] blob(int key) {
        byte[] blob = new byte[200 + key * 37 % 3000];
        Arrays.fill(blob, (byte) key);
        return blob;
    }
}
