import java.io.*;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.*;

/** Exports workbooks of invoices, reads each back and evaluates its formulas. */
class Poi extends Driver {
    private long total;

    void work() throws Exception {
        for (int round = 0; round < argument("workbooks"); round++) {
            long evaluated = evaluate(export());
            check(total, evaluated);
        }
    }

    private byte[] export() throws IOException {
        total = 0;
        // The format is .xls, since Debian's package lacks the compiled schemas that .xlsx needs.
        try (Workbook workbook = new HSSFWorkbook()) {
            Sheet sheet = workbook.createSheet("Invoices");
            for (int i = 0; i < argument("rows"); i++) {
                int quantity = 1 + skewed(100), cents = random.nextInt(10_000);
                total += quantity * cents;
                Row row = sheet.createRow(i);
                row.createCell(0).setCellValue(quantity);
                row.createCell(1).setCellValue(cents);
                row.createCell(2).setCellFormula("A" + (i + 1) + "*B" + (i + 1));
                row.createCell(3).setCellValue("customer " + skewed(5_000));
                row.createCell(4).setCellValue("parcel " + random.nextLong());
            }
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            workbook.write(file);
            return file.toByteArray();
        }
    }

    private long evaluate(byte[] file) throws IOException {
        try (Workbook workbook = new HSSFWorkbook(new ByteArrayInputStream(file))) {
            FormulaEvaluator evaluator = workbook.getCreationHelper().createFormulaEvaluator();
            long sum = 0;
            for (Row row : workbook.getSheetAt(0)) sum += (long) evaluator.evaluate(row.getCell(2)).getNumberValue();
            return sum;
        }
    }
}
