package io.linkshard.system.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import java.time.Duration;

/** Real visits through a trusted proxy. No header names a country, so each comes from the bundled file. */
final class ReportVisits {
    static final String GERMANY = "131.159.0.1";
    static final String JAPAN = "133.11.0.1";
    static final String SINGAPORE = "137.132.0.1";

    static final String IPHONE =
            "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1";
    static final String WINDOWS =
            "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/126.0.0.0 Safari/537.36";

    private ReportVisits() {}

    /** Seven clicks: four from Germany, of which three on iPhones; two from Japan; and one from Singapore. */
    static void seven(TestStack stack, ConsoleAccount account, String code) {
        visit(stack, code, GERMANY, IPHONE, "news.example");
        visit(stack, code, GERMANY, IPHONE, "news.example");
        visit(stack, code + "?_qr", GERMANY, IPHONE, "mail.example");
        visit(stack, code, GERMANY, WINDOWS, "news.example");
        visit(stack, code, JAPAN, IPHONE, "mail.example");
        visit(stack, code, JAPAN, WINDOWS, "mail.example");
        visit(stack, code, SINGAPORE, WINDOWS, "news.example");
        awaitClicks(account, code, 7);
    }

    static void visit(TestStack stack, String code, String address, String userAgent, String referrer) {
        Http visitor = stack.visitor()
                .header("X-Forwarded-For", address)
                .header("User-Agent", userAgent)
                .header("Accept", "text/html")
                .header("Accept-Language", "en")
                .header("Referer", "https://" + referrer + "/");
        visitor.get("/" + code).expect(302);
    }

    static void awaitClicks(ConsoleAccount account, String code, int clicks) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(
                        () -> assertThat(account.api().link(code).path("clicks").asInt())
                                .isEqualTo(clicks));
    }
}
