package io.linkshard.create.transfer.imports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Problem;
import io.linkshard.create.transfer.spreadsheet.Delimiter;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ImportOptionsTest {
    @Test
    void optionsMayBeSpelledAsCellsAre() {
        ImportOptions options = ParsedFile.options(
                "dryRun=yes",
                "maxClicks=1,000",
                "startsAt=03/04/2030",
                "dateOrder=dmy",
                "tz=+01:00",
                "delimiter=\t",
                "group= ",
                "rulesColumn=C");

        assertThat(options.dryRun()).isTrue();
        assertThat(options.defaults()).hasToString("{\"maxClicks\":1000,\"startsAt\":\"2030-04-02T23:00:00Z\"}");
        assertThat(options.hints().delimiter()).isEqualTo(Delimiter.TAB);
        assertThat(options.columns()).isEqualTo(Map.of(ImportField.RULES, "C"));
    }

    @Test
    void everyWrongOptionIsNamedAtOnce() {
        assertThatThrownBy(() -> ParsedFile.options(
                        "dryRun=perhaps",
                        "tz=Mars",
                        "dateOrder=ymd",
                        "encoding=none",
                        "delimiter=space",
                        "expiresAt=soon",
                        "personal=true",
                        "strategy=hash",
                        "colourColumn=A"))
                .isInstanceOfSatisfying(
                        ApiException.class,
                        e -> assertThat(e.errors())
                                .extracting(Problem.FieldError::field)
                                .containsExactlyInAnyOrder(
                                        "dryRun",
                                        "tz",
                                        "dateOrder",
                                        "encoding",
                                        "delimiter",
                                        "expiresAt",
                                        "strategy",
                                        "colourColumn"));
    }
}
