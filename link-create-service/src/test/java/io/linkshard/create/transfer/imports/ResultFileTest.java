package io.linkshard.create.transfer.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.io.ByteArrayOutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResultFileTest {
    private static final String SHORT_URL = "https://s.example/abc";

    @Test
    void aRowThatWasCutByACommaFailsHoweverOftenItsResultIsImported() {
        String file = "title,url\nCut,https://example.com/a,b\nWhole,https://example.com/c";
        for (int round = 0; round < 3; round++) {
            ParsedFile parsed = ParsedFile.of(file);

            assertThat(parsed.all("url")).containsExactly("https://example.com/c");
            assertThat(parsed.errors()).containsOnlyKeys(2);
            file = resultOf(parsed);
        }
    }

    @Test
    void aResultThatIsImportedAgainKeepsItsCodesAndItsColumns() {
        String result = resultOf(ParsedFile.of("url,error\nhttps://example.com/a,=1+1"));

        assertThat(result)
                .isEqualTo(
                        "\uFEFFurl,error,shortUrl,importError\r\nhttps://example.com/a,'=1+1," + SHORT_URL + ",\r\n");
        assertThat(ParsedFile.of(result).all("code")).containsExactly("abc");
        assertThat(resultOf(ParsedFile.of(result))).isEqualTo(result);
    }

    private static String resultOf(ParsedFile file) {
        List<RowResult> results = file.rows().stream()
                .map(SheetRow::number)
                .map(row -> file.errors().containsKey(row)
                        ? new RowResult(
                                row,
                                0,
                                0,
                                List.of(),
                                Message.verbatim(file.errors().get(row)))
                        : new RowResult(row, 1, 0, List.of(SHORT_URL), null))
                .toList();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ResultFile.write(
                file.plan(), results.size(), first -> new ImportStore.Batch(file.rows(), results), new CsvWriter(out));
        return out.toString(UTF_8);
    }
}
