import com.fasterxml.jackson.databind.*;
import com.fasterxml.jackson.databind.node.*;

/** Builds batches of records as trees, writes each to one array of bytes and reads it back. */
class Jackson extends Driver {
    void work() throws Exception {
        ObjectMapper mapper = new ObjectMapper();
        for (int batch = 0; batch < argument("batches"); batch++) {
            ArrayNode records = mapper.createArrayNode();
            long total = 0;
            for (int i = 1 + random.nextInt(argument("most_records")); i > 0; i--) {
                int cents = random.nextInt(10_000);
                total += cents;
                ObjectNode record = records.addObject().put("cents", cents).put("user", "user" + skewed(9000));
                record.putArray("tags").add("t" + skewed(50)).add(random.nextLong());
            }
            long read = 0;
            for (JsonNode record : mapper.readTree(mapper.writeValueAsBytes(records))) read += record.get("cents").asLong();
            check(total, read);
        }
    }
}
