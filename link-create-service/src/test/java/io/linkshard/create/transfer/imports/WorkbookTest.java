package io.linkshard.create.transfer.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

class WorkbookTest {
    private static final String SHEET = "xl/worksheets/sheet1.xml";
    private static final String HEADER = "<row r='1'>" + text("A1", "URL") + text("B1", "Code") + text("C1", "Title")
            + text("D1", "Created") + "</row>";

    private final Map<String, String> parts = new HashMap<>(
            Map.of(
                    "_rels/.rels",
                    relations("1", "officeDocument", "xl/workbook.xml"),
                    "xl/workbook.xml",
                    "<workbook xmlns:r='urn:r'><sheets><sheet name='Notes' r:id='2'/><sheet name='Links' r:id='1'/></sheets></workbook>",
                    "xl/_rels/workbook.xml.rels",
                    relations(
                            "1",
                            "worksheet",
                            "worksheets/sheet1.xml",
                            "2",
                            "worksheet",
                            "/xl/worksheets/sheet2.xml",
                            "3",
                            "styles",
                            "styles.xml",
                            "4",
                            "sharedStrings",
                            "sharedStrings.xml"),
                    "xl/worksheets/sheet2.xml",
                    sheet("<row>" + text("A1", "Read me") + "</row>", ""),
                    "xl/styles.xml",
                    "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='000'/></numFmts><cellStyleXfs><xf numFmtId='14'/></cellStyleXfs>"
                            + "<cellXfs><xf numFmtId='0'/><xf numFmtId='164'/><xf numFmtId='22'/></cellXfs></styleSheet>",
                    "xl/sharedStrings.xml",
                    "<sst><si><t>https://example.com/a</t></si><si><r><t>双十</t></r><r><t>一_x000A_</t></r><r><t>!</t></r><rPh><t>x</t></rPh></si></sst>"));

    @Test
    void cellsAreReadAsExcelShowsThem() {
        parts.put(
                SHEET,
                sheet(
                        HEADER
                                + "<row r='3'><c r='A3' t='s'><v>0</v></c><c r='B3' s='1'><v>7</v></c><c r='C3' t='s'><v>1</v></c>"
                                + "<c r='D3' s='2'><v>45720.427083333336</v></c></row>"
                                + "<row r='4'><c r='A4' t='s'><v>0</v></c><c r='B4'><v>4.915112345678E12</v></c></row>"
                                + "<row r='7'><c r='A7' t='e'><v>#N/A</v></c></row>",
                        ""));

        ParsedFile reading = ParsedFile.of(zip());

        assertThat(reading.all("code")).containsExactly("007", "4915112345678");
        assertThat(reading.all("title")).containsExactly("双十一\n!", "");
        assertThat(reading.links().get(0).createdAt()).isEqualTo("2025-03-04T10:15:00Z");
        assertThat(reading.errors()).containsOnlyKeys(7);
    }

    @Test
    void aWorkbookFromAnOldMacCountsDaysFrom1904() {
        parts.compute("xl/workbook.xml", (name, xml) -> xml.replace("<sheets>", "<workbookPr date1904='1'/><sheets>"));
        parts.put(
                SHEET,
                sheet(HEADER + "<row r='2'><c r='A2' t='s'><v>0</v></c><c r='D2' s='2'><v>44258</v></c></row>", ""));

        assertThat(ParsedFile.of(zip()).links().get(0).createdAt()).isEqualTo("2025-03-04T00:00:00Z");
    }

    @Test
    void aHyperlinkCellGivesItsTarget() {
        parts.put("xl/worksheets/_rels/sheet1.xml.rels", relations("9", "hyperlink", "https://example.com/sale"));
        parts.put(
                SHEET,
                sheet(
                        HEADER + "<row r='2'>" + text("A2", "Click here") + "</row>"
                                + "<row r='3'><c r='A3' t='str'><f>HYPERLINK(\"https://example.com/f\",\"Go\")</f><v>Go</v></c></row>"
                                + "<row r='4'>" + text("A4", "https://example.com/edited") + "</row>",
                        "<hyperlinks xmlns:r='urn:r'><hyperlink ref='A2' r:id='9' location='top'/><hyperlink ref='A4' r:id='9'/></hyperlinks>"));

        assertThat(ParsedFile.of(zip()).all("url"))
                .containsExactly("https://example.com/sale#top", "https://example.com/f", "https://example.com/edited");
    }

    @Test
    void twoSheetsWithLinksAreAskedAbout() {
        parts.put(SHEET, sheet("<row>" + text("A1", "https://example.com/1") + "</row>", ""));
        parts.put("xl/worksheets/sheet2.xml", sheet("<row>" + text("A1", "https://example.com/2") + "</row>", ""));

        assertThatThrownBy(() -> ParsedFile.of(zip())).hasMessageContaining("sheet to Notes or Links");
        assertThat(ParsedFile.of(zip(), "sheet=notes").all("url")).containsExactly("https://example.com/2");
    }

    @Test
    void aWorkbookPastTheLimitIsRefusedHoweverSmallItsFile() {
        parts.put(SHEET, sheet(" ".repeat(9 << 20), ""));
        assertThatThrownBy(() -> ParsedFile.of(zip())).hasMessageContaining("unpacks to more than the limit of 8 MiB");

        parts.put("xl/sharedStrings.xml", "<sst><si><t>https://example.com/" + "a".repeat(30_000) + "</t></si></sst>");
        parts.put(SHEET, sheet("<row><c t='s'><v>0</v></c></row>".repeat(1_000), ""));
        assertThatThrownBy(() -> ParsedFile.of(zip())).hasMessageContaining("larger than the limit of 8 MiB");
    }

    @Test
    void aDamagedWorkbookIsRefused() {
        parts.put(
                SHEET,
                "<!DOCTYPE w [<!ENTITY e 'https://example.com/e'>]>"
                        + sheet("<row>" + text("A1", "&e;") + "</row>", ""));

        assertThatThrownBy(() -> ParsedFile.of(zip())).hasMessageContaining("damaged");
        assertThatThrownBy(() -> ParsedFile.of(Arrays.copyOf(zip(), 300))).hasMessageContaining("damaged");
    }

    private static String text(String reference, String text) {
        return "<c r='" + reference + "' t='inlineStr'><is><t>" + text + "</t></is></c>";
    }

    private static String sheet(String rows, String after) {
        return "<worksheet><sheetData>" + rows + "</sheetData>" + after + "</worksheet>";
    }

    private static String relations(String... idTypeTarget) {
        StringBuilder xml = new StringBuilder("<Relationships>");
        for (int i = 0; i < idTypeTarget.length; i += 3) {
            xml.append("<Relationship Id='%s' Type='urn:types/%s' Target='%s'/>"
                    .formatted(idTypeTarget[i], idTypeTarget[i + 1], idTypeTarget[i + 2]));
        }
        return xml + "</Relationships>";
    }

    private byte[] zip() {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(file)) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file.toByteArray();
    }
}
