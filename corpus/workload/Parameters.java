import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The key=value arguments. A key that nothing reads is an error, so a typo cannot change a case silently. */
final class Parameters {
    private final Map<String, String> values = new HashMap<>();
    private final Set<String> unused = new TreeSet<>();

    Parameters(String[] arguments) {
        for (String argument : arguments) {
            String[] pair = argument.split("=", 2);
            if (pair.length != 2) {
                throw new IllegalArgumentException("expected key=value, got " + argument);
            }
            values.put(pair[0], pair[1]);
            unused.add(pair[0]);
        }
    }

    String text(String key) {
        unused.remove(key);
        return values.get(key);
    }

    double number(String key, double fallback) {
        String value = text(key);
        return value == null ? fallback : Double.parseDouble(value);
    }

    int count(String key, int fallback) {
        return (int) number(key, fallback);
    }

    /** A parameter given in megabytes, as bytes; zero when absent. */
    long megabytes(String key) {
        return (long) (number(key, 0) * 1024 * 1024);
    }

    void rejectUnused() {
        if (!unused.isEmpty()) {
            throw new IllegalArgumentException("unknown parameters, or ones that have no effect here: " + unused);
        }
    }
}
