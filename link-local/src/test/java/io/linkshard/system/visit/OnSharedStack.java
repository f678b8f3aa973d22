package io.linkshard.system.visit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.Json;
import io.linkshard.common.click.ClickEvent;
import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;

/** What the tests of visits have in common. */
@UsesShared
abstract class OnSharedStack {
    static final Duration TIMEOUT = Duration.ofSeconds(30);
    static final String IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15 "
            + "(KHTML, like Gecko) Version/17.4 Mobile/15E148 Safari/604.1";

    final TestStack stack = TestStack.shared();
    final Http api = stack.api();
    final Http visitor = stack.visitor();

    /** A destination that no other test has. */
    final String url = "https://example.com/" + UUID.randomUUID();

    void edit(String code, Object... namesAndValues) {
        api.patch("/api/v1/links/" + code, Http.fields(namesAndValues)).expect(200);
    }

    Response awaitStatus(String path, int status) {
        return await().atMost(TIMEOUT).until(() -> visitor.get(path), answer -> answer.status() == status);
    }

    /** The link's events on the topic, in order, once the one with this referrer has arrived. */
    List<ClickEvent> clicksUpTo(String code, String referrer) {
        return await().atMost(TIMEOUT)
                .until(
                        () -> clicks(code),
                        clicks -> clicks.stream().anyMatch(click -> referrer.equals(click.referrer()))
                                && Metrics.of(stack.redirect()).value("link_clicks_waiting") == 0);
    }

    private List<ClickEvent> clicks(String code) {
        return stack.kafka().records(stack.topic()).stream()
                .filter(click -> click.value().contains("\"code\":\"" + code + "\""))
                .map(click -> Json.read(click.value().getBytes(UTF_8), ClickEvent.class))
                .distinct()
                .sorted(Comparator.comparing(ClickEvent::id))
                .toList();
    }
}
