package io.linkshard.create.transfer.imports;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The seeds that the first release gave. If one changes, a file that it imported makes its links a second time. */
class SeedTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '¦',
            quoteCharacter = '~',
            value = {
                "16e2057000147b9212271618e7488f84 ¦ url↵https://example.com/a ¦ name=",
                "4d0fafc6fd2cd24dedd7d23cdf8e6349 ¦ Title,Long URL,Customer ID,Valid until,Created,Max visits↵\"Big\" sale,https://example.com/a,c1,2030-01-31,25/04/2025,3 ¦ tz=Asia/Shanghai&tags=b|a&expiresAt=2031-01-31&startsAt=2029-01-01&maxClicks=1,000&length=8&strategy=pool&group=G&domain=s.example&fallbackUrl=https://example.com/f&url=https://example.com/u",
                "0a54b1dea7333bcb629763d9c7802f99 ¦ Phone↵+4915112345 ¦ personal=yes&url=https://example.com/a&tags=x",
                "2abf2172ef18d1c7f85db4444bad18fe ¦ Link,Destination URL↵bit.ly/x1,https://example.com/a ¦ urlColumn=B"
            })
    void aFileKeepsItsSeed(String seed, String file, String query) throws IOException {
        try (Upload upload = new Upload();
                StagedBatches batches = new StagedBatches(1_000)) {
            Files.writeString(upload.file, file.replace('↵', '\n'));
            try (FileAnalyzer analyzer =
                    FileAnalyzer.of(upload.file, ParsedFile.options(query.split("&")), ParsedFile.SETTINGS)) {
                analyzer.read(batches::add);

                assertThat(analyzer.legacyPlan().seed(7, batches.finish()).bytes())
                        .asHexString()
                        .isEqualToIgnoringCase(seed);
            }
        }
    }
}
