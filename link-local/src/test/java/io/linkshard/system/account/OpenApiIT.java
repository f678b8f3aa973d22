package io.linkshard.system.account;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;

@UsesShared
class OpenApiIT {
    private static final Path COMMITTED = Path.of("../docs/openapi.json");

    private final Http stranger = TestStack.shared().api().key(null);
    private final JsonNode served =
            stranger.get("/api/openapi.json").expect(200).json();

    @Test
    void theCommittedDescriptionIsTheOneThatIsServed() throws IOException {
        var printer = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                        .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                        .withObjectEmptySeparator("")
                        .withArrayEmptySeparator(""))
                .withObjectIndenter(new DefaultIndenter("  ", "\n"));
        String text = Http.JSON.writer().with(printer).writeValueAsString(served) + "\n";
        if (Boolean.getBoolean("update")) {
            Files.writeString(COMMITTED, text);
        }
        assertThat(COMMITTED)
                .as("docs/openapi.json, which `bin/test OpenApiIT -Dupdate=true` writes anew")
                .usingCharset(UTF_8)
                .hasContent(text);
    }

    @Test
    void thePageLoadsNothingFromElsewhere() {
        Response page = stranger.get("/api/docs").expect(200);
        assertThat(page.header("Content-Type")).startsWith("text/html");
        assertThat(page.header("Content-Security-Policy"))
                .startsWith("default-src 'none'")
                .doesNotContain("http", "*");
        List<String> sources = Pattern.compile("(?:src|href)=\"(?!data:)([^\"]+)")
                .matcher(page.text())
                .results()
                .map(found -> found.group(1))
                .toList();
        assertThat(sources).hasSizeGreaterThan(2).allSatisfy(source -> {
            assertThat(source).startsWith("/api/");
            assertThat(stranger.get(source).expect(200).bytes()).isNotEmpty();
        });
    }
}
