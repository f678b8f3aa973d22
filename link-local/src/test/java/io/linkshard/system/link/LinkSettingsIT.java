package io.linkshard.system.link;

import static io.linkshard.system.Http.fields;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import io.linkshard.system.imports.Importer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A create service with none of the default settings for links. */
class LinkSettingsIT {
    private static final String URL = "https://example.com/set/";

    private static TestStack stack;

    private final Http api = stack.newWorkspace();

    @BeforeAll
    static void start() {
        stack = TestStack.plan("link-settings")
                .redirectNodes(0)
                .set("LINK_ROLES", "api,jobs")
                .set("LINK_DEFAULT_TTL", "30d")
                .set("LINK_CODES_HASH", "md5")
                .set("LINK_CODES_ALPHABET", "base64url")
                .set("LINK_CODES_LENGTH", "7")
                .set("LINK_SEARCH_SCAN_BUDGET", "1000")
                .start();
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    @Test
    void aLinkWithNoExpiryGetsTheDefaultLifeAndIsStillReused() {
        JsonNode link = api.link(api.shorten(URL));

        assertThat(Instant.parse(link.path("expiresAt").asString()))
                .isEqualTo(Instant.parse(link.path("createdAt").asString()).plus(Duration.ofDays(30)));
        assertThat(api.post("/api/v1/links", fields("url", URL)).expect(200).json())
                .isEqualTo(link);
        assertThat(expiry(api.shorten(URL, "startsAt", "2090-01-01T00:00:00Z"))).isEqualTo("2090-01-31T00:00:00Z");
        assertThat(expiry(api.shorten(URL, "expiresAt", "2090-01-01T00:00:00Z")))
                .isEqualTo("2090-01-01T00:00:00Z");
    }

    @Test
    void aLinkThatMovesInWithItsCodeIsSparedTheDefaultLife() {
        Importer importer = new Importer(api);
        importer.run("url,code\n" + URL + "old,on-posters\n" + URL + "new,", "");

        assertThat(importer.export(""))
                .hasSize(2)
                .allSatisfy(row -> assertThat(row.get("expiresAt").isEmpty())
                        .isEqualTo(Importer.codeOf(row).equals("on-posters")));
    }

    @Test
    void codesUseTheChosenAlphabetAndLength() {
        List<String> codes = LinkSteps.create(api, 500, i -> fields("url", URL + i));

        assertThat(codes).allMatch(code -> code.matches("[\\w-]{7}"));
        assertThat(String.join("", codes)).contains("-", "_");
    }

    @Test
    void aSearchThatWouldScanTooMuchStopsAndReturnsACursor() {
        String needle = api.shorten(URL, "title", "the needle");
        LinkSteps.create(api, 3_000, i -> fields("url", URL + i));

        List<List<JsonNode>> pages = new ArrayList<>();
        LinkSteps.forEachPage(api, "q=the%20needle", pages::add);

        assertThat(pages).hasSizeGreaterThan(2);
        assertThat(pages.get(0)).isEmpty();
        assertThat(pages.stream().flatMap(List::stream)).containsExactly(api.link(needle));
    }

    private String expiry(String code) {
        return api.link(code).path("expiresAt").asString();
    }
}
