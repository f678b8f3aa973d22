package io.linkshard.redirect.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.Json;
import io.linkshard.common.entry.Directory;
import io.linkshard.common.entry.LinkEntry;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DirectoryIndexTest {
    private final DirectoryIndex index = new DirectoryIndex(new Directory(
            1,
            List.of(
                    domain(0, "localhost:8080"),
                    domain(1, "go.example"),
                    domain(2, "go.example:8443"),
                    domain(3, "[::1]")),
            Set.of(13L),
            Set.of("bad.example"),
            "00"));

    @ParameterizedTest
    @CsvSource({
        "go.example,1",
        "GO.Example.,1",
        "go.example:443,1",
        "go.example.:8443,2",
        "[::1]:80,3",
        "[::1],3",
        "other.example,0",
        "'',0",
        ":,0",
        ",0"
    })
    void theHostPicksTheDomain(String host, int id) {
        assertThat(index.domain(host).id()).isEqualTo(id);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"url":"https://notbad.example/bad.example","userId":1}|false
            {"url":"https://good.example/","userId":13}|true
            {"url":"https://www.bad.example/"}|true
            {"url":"https://good.example/","variants":[{"url":"https://bad.example/","weight":1}]}|true
            {"url":"https://good.example/","rules":[{"url":"https://bad.example/","when":{"os":["ios"]}}]}|true""")
    void theDenyListsCoverTheMakerAndEveryDestination(String entry, boolean banned) {
        assertThat(index.isBanned(Json.MAPPER.readValue(entry, LinkEntry.class)))
                .isEqualTo(banned);
    }

    private static Directory.Domain domain(int id, String host) {
        return new Directory.Domain(id, host, null, null);
    }
}
