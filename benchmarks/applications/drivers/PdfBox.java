import java.io.ByteArrayOutputStream;
import org.apache.pdfbox.pdfparser.PDFStreamParser;
import org.apache.pdfbox.pdmodel.*;

/** Draws long documents in memory, saves each to an array of bytes, and parses the drawing of every page. */
class PdfBox extends Driver {
    private static final int BOXES = 150, TOKENS_PER_BOX = 6;

    void work() throws Exception {
        for (int round = 0; round < argument("documents"); round++) {
            long tokens = 0;
            try (PDDocument document = PDDocument.load(draw())) {
                for (PDPage page : document.getPages()) {
                    PDFStreamParser parser = new PDFStreamParser(page);
                    parser.parse();
                    tokens += parser.getTokens().size();
                }
            }
            check((long) argument("pages") * BOXES * TOKENS_PER_BOX, tokens);
        }
    }

    private byte[] draw() throws Exception {
        try (PDDocument document = new PDDocument()) {
            for (int number = 0; number < argument("pages"); number++) {
                PDPage page = new PDPage();
                document.addPage(page);
                var mode = PDPageContentStream.AppendMode.OVERWRITE;
                try (PDPageContentStream drawing = new PDPageContentStream(document, page, mode, false)) {
                    for (int box = 0; box < BOXES; box++) {
                        drawing.addRect(random.nextInt(500), random.nextInt(700), 20, 10);
                        drawing.fill();
                    }
                }
            }
            ByteArrayOutputStream saved = new ByteArrayOutputStream();
            document.save(saved);
            return saved.toByteArray();
        }
    }
}
