package io.linkshard.system.visit;

import static io.linkshard.system.Http.fields;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.click.ClickEvent;
import io.linkshard.system.Http;
import io.linkshard.system.Response;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChoosingLinkIT extends OnSharedStack {
    @Test
    void aClickNamesTheVariantThatWasServed() {
        String code = api.shorten(
                url,
                "variants",
                List.of(fields("url", url + "/a", "weight", 70), fields("url", url + "/b", "weight", 30)));

        Response one = visitor.header("X-Forwarded-For", "10.1.0.0")
                .header("User-Agent", IPHONE)
                .header("Referer", "https://ab.example/")
                .get("/" + code);
        assertThat(clicksUpTo(code, "https://ab.example/"))
                .extracting(ClickEvent::variant)
                .containsExactly(one.location());
    }

    @Test
    void thePreviewNamesWhereThisVisitorIsSent() {
        String code = api.shorten(
                url + "/unused",
                "rules",
                List.of(rule("ios", "os", List.of("ios"))),
                "variants",
                List.of(fields("url", url + "/a", "weight", 1), fields("url", url + "/b", "weight", 1)));

        for (Http someone : List.of(visitor, visitor.header("User-Agent", IPHONE))) {
            assertThat(someone.get("/" + code + "+").expect(200).text())
                    .contains(someone.head("/" + code).location(), "Some visitors are sent to another address")
                    .doesNotContain("/unused");
        }
    }

    @Test
    void rulesHoldBehindALimitToo() {
        String code = api.shorten(url, "maxClicks", 2, "rules", List.of(rule("ios", "os", List.of("ios"))));

        assertThat(visitor.header("User-Agent", IPHONE).get("/" + code).location())
                .isEqualTo(url + "/ios");
        assertThat(visitor.get("/" + code).location()).isEqualTo(url);
    }

    private Map<String, Object> rule(String name, Object... conditions) {
        return fields("when", fields(conditions), "url", url + "/" + name);
    }
}
