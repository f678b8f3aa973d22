package io.linkshard.create.platform.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Test;

class CsvWriterTest {
    @Test
    void formulasStayTextAndNumbersStayNumbers() {
        assertThat(write(Arrays.asList("=1+1", "+49 30", "-x", "@a", " =1", "＝1", -5, null, "007", "a,\"b\"", "'tis")))
                .isEqualTo("\uFEFF'=1+1,'+49 30,'-x,'@a,' =1,'＝1,-5,,007,\"a,\"\"b\"\"\",'tis\r\n");
    }

    @Test
    void anyTextComesBackAndNoCellStartsLikeAFormula() throws IOException {
        Random random = new Random(5);
        String alphabet = "=+-@' \t\r\n\",;a1é码";
        for (int round = 0; round < 2000; round++) {
            List<String> cells = Stream.generate(() -> random.ints(random.nextInt(5), 0, alphabet.length())
                            .mapToObj(i -> alphabet.substring(i, i + 1))
                            .collect(Collectors.joining()))
                    .limit(3)
                    .toList();
            try (var parser =
                    CSVFormat.RFC4180.parse(new StringReader(write(cells).substring(1)))) {
                List<String> read = parser.getRecords().get(0).toList();
                assertThat(read).noneMatch(cell -> !cell.matches("[+-]\\d+") && cell.matches("(?s) *[=+\\-@\t\r].*"));
                assertThat(read.stream().map(CsvWriter::unguard)).containsExactlyElementsOf(cells);
            }
        }
    }

    private static String write(List<?> cells) {
        var out = new ByteArrayOutputStream();
        CsvWriter csv = new CsvWriter(out);
        csv.row(cells);
        csv.finish();
        return out.toString(UTF_8);
    }

    @Test
    void aSignAndDigitsAloneAreWrittenAsTheyCame() {
        assertThat(write(List.of("+4915112345678", "-12", "+1+1", "-1e3", "'+49")))
                .isEqualTo("\uFEFF+4915112345678,-12,'+1+1,'-1e3,''+49\r\n");
    }
}
