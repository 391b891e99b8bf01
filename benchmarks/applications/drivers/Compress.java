import java.io.*;
import org.apache.commons.compress.archivers.tar.*;

/** Packs files of up to some megabytes into archives in memory, and unpacks them. Most of its arrays are humongous. */
class Compress extends Driver {
    void work() throws Exception {
        byte[][] files = new byte[argument("files")][];
        for (int i = 0; i < files.length; i++) files[i] = file();
        for (int round = 0; round < argument("archives"); round++) {
            files[random.nextInt(files.length)] = file();
            ByteArrayOutputStream archive = new ByteArrayOutputStream();
            long packed = 0, unpacked = 0;
            try (TarArchiveOutputStream tar = new TarArchiveOutputStream(archive)) {
                for (int i = 0; i < 6; i++) {
                    byte[] file = files[random.nextInt(files.length)];
                    TarArchiveEntry entry = new TarArchiveEntry("file" + i);
                    entry.setSize(file.length);
                    tar.putArchiveEntry(entry);
                    tar.write(file);
                    tar.closeArchiveEntry();
                    packed += file.length;
                }
            }
            try (TarArchiveInputStream tar = new TarArchiveInputStream(new ByteArrayInputStream(archive.toByteArray()))) {
                while (tar.getNextEntry() != null) unpacked += tar.readAllBytes().length;
            }
            check(packed, unpacked);
        }
    }

    private byte[] file() {
        return new byte[1024 * (1 + skewed(argument("largest_kb")))];
    }
}
