package io.linkshard.system.visit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.Json;
import io.linkshard.common.entry.Directory;
import io.linkshard.common.internal.Changes;
import io.linkshard.common.internal.InternalApi;
import io.linkshard.system.Http;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** A host that is blocked after links and domains were pointed at it. */
class BlockedHostIT extends OnSharedStack {
    private static final String BLOCKED_HOSTS = "/api/v1/admin/blocked-hosts";

    private final String host = "bad-" + UUID.randomUUID() + ".example";
    private final String bad = "https://www." + host + "/page";

    @Test
    void aDomainsRootAndNotFoundUrlsStopRedirecting() {
        String domain = "go-" + UUID.randomUUID() + ".example";
        api.post("/api/v1/admin/domains", Map.of("host", domain, "rootUrl", bad, "notFoundUrl", bad))
                .expect(201);
        Http there = visitor.header("Host", domain);
        await().atMost(TIMEOUT).until(() -> bad.equals(there.get("/").location()));

        block();

        await().atMost(TIMEOUT).until(() -> there.get("/").status() == 404);
        there.get("/no-such-link").expect(404);
        assertThat(directory().domains())
                .as("what released nodes are sent")
                .filteredOn(each -> each.host().equals(domain))
                .singleElement()
                .extracting(Directory.Domain::rootUrl, Directory.Domain::notFoundUrl)
                .containsOnlyNulls();

        unblock();
        await().atMost(TIMEOUT)
                .until(() -> bad.equals(there.get("/no-such-link").location()));
    }

    @Test
    void noFormButtonOrPreviewIsShown() {
        var rule = Map.of("when", Map.of("os", List.of("ios")), "url", bad);
        List<String> codes = List.of(
                api.shorten(bad, "password", "open sesame"),
                api.shorten(url, "password", "open sesame", "rules", List.of(rule)),
                api.shorten(bad, "maxClicks", 5, "confirm", true),
                api.shorten(bad, "confirm", true));
        String unrelated = api.shorten(url, "password", "open sesame");
        codes.forEach(code -> visitor.get("/" + code).expect(200));

        block();

        for (String code : codes) {
            awaitStatus("/" + code, 410);
            visitor.get("/" + code + "+").expect(410);
            visitor.head("/" + code).expect(410);
            visitor.postForm("/" + code, Map.of("password", "open sesame")).expect(410);
        }
        visitor.get("/" + unrelated).expect(200);

        edit(codes.get(0), "url", url);
        awaitStatus("/" + codes.get(0), 200);
        unblock();
        codes.forEach(code -> awaitStatus("/" + code, 200));
    }

    @Test
    void aUsedUpLinkDoesNotFallBackIfItsDestinationOrFallbackIsBlocked() {
        List<String> codes = List.of(
                api.shorten(bad, "maxClicks", 1, "fallbackUrl", url),
                api.shorten(url, "maxClicks", 1, "fallbackUrl", bad));
        for (String code : codes) {
            visitor.get("/" + code).expect(302);
            await().atMost(TIMEOUT).until(() -> visitor.head("/" + code).status() == 302);
        }

        block();

        for (String code : codes) {
            awaitStatus("/" + code, 410);
            visitor.get("/" + code + "+").expect(410);
        }
        unblock();
    }

    private void block() {
        api.post(BLOCKED_HOSTS, Map.of("host", host)).expect(201);
    }

    private void unblock() {
        api.delete(BLOCKED_HOSTS + "/" + host).expect(204);
    }

    private Directory directory() {
        String json = api.key(null)
                .header(InternalApi.SECRET_HEADER, stack.wiring().internalSecret())
                .post(InternalApi.CHANGES, new Changes.Request(0, List.of(), -1))
                .expect(200)
                .text();
        return Json.MAPPER.readValue(json, Changes.Response.class).directory();
    }
}
