import java.io.*;
import java.util.*;
import java.util.zip.CRC32;
import org.eclipse.jgit.internal.storage.dfs.*;
import org.eclipse.jgit.internal.storage.pack.PackWriter;
import org.eclipse.jgit.lib.*;
import org.eclipse.jgit.revwalk.*;

/** Commits edits of large files to a repository in memory, and clones it through a pack with deltas. */
class JGit extends Driver {
    private static final PersonIdent AUTHOR = new PersonIdent("Author", "author@example.org", 0, 0);
    private long checksums;

    void work() throws Exception {
        Repository origin = new InMemoryRepository(new DfsRepositoryDescription("origin"));
        ObjectId head = commitHistory(origin);
        for (int i = 0; i < argument("clones"); i++) {
            try (Repository clone = new InMemoryRepository(new DfsRepositoryDescription("clone" + i));
                    ObjectInserter inserter = clone.newObjectInserter()) {
                inserter.newPackParser(new ByteArrayInputStream(pack(origin, head))).parse(NullProgressMonitor.INSTANCE);
                inserter.flush();
                check(checksums, readHistory(clone, head));
            }
        }
    }

    private ObjectId commitHistory(Repository repository) throws IOException {
        byte[][] files = new byte[argument("files")][];
        ObjectId[] blobs = new ObjectId[files.length];
        ObjectId head = null;
        try (ObjectInserter inserter = repository.newObjectInserter()) {
            for (int number = 0; number < argument("commits"); number++) {
                int edited = number < files.length ? number : random.nextInt(files.length);
                if (files[edited] == null) files[edited] = text(4096 + 1024 * skewed(argument("largest_kb")));
                // A small edit leaves most of the file for a delta to copy.
                System.arraycopy(text(200), 0, files[edited], random.nextInt(files[edited].length - 200), 200);
                checksums += checksum(files[edited]);
                blobs[edited] = inserter.insert(Constants.OBJ_BLOB, files[edited]);
                TreeFormatter tree = new TreeFormatter();
                for (int i = 0; i < files.length && blobs[i] != null; i++) {
                    tree.append("table" + (1000 + i), FileMode.REGULAR_FILE, blobs[i]);
                }
                CommitBuilder commit = new CommitBuilder();
                commit.setTreeId(inserter.insert(tree));
                if (head != null) commit.setParentId(head);
                commit.setAuthor(AUTHOR);
                commit.setCommitter(AUTHOR);
                commit.setMessage("Edit table " + edited);
                head = inserter.insert(commit);
            }
            inserter.flush();
        }
        return head;
    }

    private byte[] pack(Repository repository, ObjectId head) throws IOException {
        try (PackWriter writer = new PackWriter(repository)) {
            ByteArrayOutputStream pack = new ByteArrayOutputStream();
            writer.preparePack(NullProgressMonitor.INSTANCE, Set.of(head), PackWriter.NONE);
            writer.writePack(NullProgressMonitor.INSTANCE, NullProgressMonitor.INSTANCE, pack);
            return pack.toByteArray();
        }
    }

    private long readHistory(Repository repository, ObjectId head) throws IOException {
        long sum = 0;
        try (ObjectWalk walk = new ObjectWalk(repository)) {
            walk.markStart(walk.parseCommit(head));
            // The walk yields trees and blobs only after the last commit.
            while (walk.next() != null) {}
            for (RevObject object; (object = walk.nextObject()) != null; ) {
                if (object instanceof RevBlob) sum += checksum(walk.getObjectReader().open(object).getCachedBytes());
            }
        }
        return sum;
    }

    /** Hexadecimal digits compress to about half, as exported tables do. */
    private byte[] text(int length) {
        byte[] bytes = new byte[length / 2];
        random.nextBytes(bytes);
        return Constants.encodeASCII(HexFormat.of().formatHex(bytes));
    }

    private static long checksum(byte[] file) {
        CRC32 crc = new CRC32();
        crc.update(file);
        return crc.getValue();
    }
}
