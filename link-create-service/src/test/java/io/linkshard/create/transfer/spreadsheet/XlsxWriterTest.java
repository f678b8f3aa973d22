package io.linkshard.create.transfer.spreadsheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XlsxWriterTest {
    @TempDir
    Path folder;

    @Test
    void textStaysTextAndAFullSheetIsFollowedByAnother() throws IOException {
        List<String> texts = List.of("=1+1", "+4915112345678", "007", " a\r\n<b> ", "_x0041_", "双十一 🎉");
        List<String> large = List.of("x".repeat(300_000));
        Path file = folder.resolve("links.xlsx");
        try (OutputStream out = Files.newOutputStream(file)) {
            XlsxWriter writer = new XlsxWriter(out, true, 3);
            List.of(List.of("header"), large, texts, Arrays.asList(null, 12), large)
                    .forEach(writer::row);
            writer.finish();
        }

        assertThat(rows(file, "Links")).containsExactly(List.of("header"), large, texts);
        assertThat(rows(file, "Links 2")).containsExactly(List.of("header"), List.of("", "12"), large);
        try (ZipFile zip = new ZipFile(file.toFile())) {
            assertThat(zip.getInputStream(zip.getEntry("xl/worksheets/sheet1.xml")))
                    .asString(UTF_8)
                    .doesNotContain("<f>", "<v>");
        }
    }

    private static List<List<String>> rows(Path file, String sheet) throws IOException {
        List<List<String>> rows = new ArrayList<>();
        try (Workbook workbook = Workbook.open(file, sheet, 8 << 20)) {
            workbook.read(row -> rows.add(row.cells()));
        }
        return rows;
    }
}
