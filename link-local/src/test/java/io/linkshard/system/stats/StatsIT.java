package io.linkshard.system.stats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

@UsesShared
class StatsIT {
    private static final Duration TIMEOUT = Duration.ofSeconds(40);
    private static final String IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15"
            + " (KHTML, like Gecko) Version/18.1 Mobile/15E148 Safari/604.1";

    private final TestStack stack = TestStack.shared();
    private final Http api = stack.api();

    @Test
    void visitsAreBrokenDownAndVisitorsToldApart() {
        String code = newLink();
        Http phone = stack.visitor()
                .header("User-Agent", IPHONE)
                .header("Accept-Language", "en;q=0.5,pt-BR")
                .header("Referer", "android-app://com.slack/");
        phone.header("X-Forwarded-For", "203.0.113.7").get("/" + code).expect(302);
        phone.header("X-Forwarded-For", "198.51.100.1, 203.0.113.7:4711")
                .get("/" + code)
                .expect(302);
        phone.header("X-Forwarded-For", "[2001:db8::1]:443").get("/" + code).expect(302);
        stack.visitor().get("/" + code).expect(302);
        stack.visitor()
                .header("User-Agent", "WhatsApp/2.24.20.89 A")
                .get("/" + code)
                .expect(302);
        api.patch("/api/v1/links/" + code, Map.of("enabled", false)).expect(200);
        await().atMost(TIMEOUT).until(() -> stack.visitor().head("/" + code).status() == 410);
        stack.visitor().get("/" + code).expect(410);

        JsonNode report = await().atMost(TIMEOUT)
                .until(() -> report(code, ""), seen -> seen.path("lateVisits").asLong() == 1);
        assertThat(report.path("clicks").asLong()).isEqualTo(4);
        assertThat(report.path("botClicks").asLong()).isEqualTo(1);
        assertThat(report.path("visitors").asLong()).isEqualTo(3);
        assertThat(report.path("series")).hasSize(30);
        assertThat(report.path("series").get(0).path("clicks").asLong()).isZero();
        assertThat(shares(report, "referrer")).containsExactly("com.slack=3", "direct=1");
        assertThat(shares(report, "browser")).containsExactly("Safari=3", "curl=1");
        assertThat(shares(report, "os")).containsExactly("iOS=3", "unknown=1");
        assertThat(shares(report, "device")).containsExactly("mobile=3", "unknown=1");
        assertThat(shares(report, "language")).containsExactly("pt=3", "unknown=1");
        assertThat(shares(report, "country")).containsExactly("unknown=4");
        assertThat(shares(report(code, "top=1"), "browser")).containsExactly("Safari=3", "other=1");
    }

    @Test
    void strangeHeadersAreRedirectedAndCounted() throws IOException {
        String code = newLink();
        List<String> headers = List.of(
                "",
                "User-Agent: curl/8\r\nReferer: https://long.example/" + "x".repeat(2000) + "\r\n",
                "User-Agent: \u00ff\u00fe\u00c3(\r\nReferer: https://\u00e2\u0082/\u00f0\r\nAccept-Language: \u00c0\r\n");
        for (String lines : headers) {
            URI node = URI.create(stack.redirect().url());
            try (var socket = new java.net.Socket(InetAddress.getByName(node.getHost()), node.getPort())) {
                String request =
                        "GET /" + code + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n" + lines + "\r\n";
                socket.getOutputStream().write(request.getBytes(StandardCharsets.ISO_8859_1));
                assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                        .isEqualTo("HTTP/1.1 302");
            }
        }

        JsonNode report = await().atMost(TIMEOUT)
                .until(() -> report(code, ""), seen -> seen.path("clicks").asLong() == 3);
        assertThat(shares(report, "referrer")).containsExactly("direct=2", "long.example=1");
    }

    @Test
    void singleClicksArePagedNewestFirstAndComeAsCsv() {
        String code = api.shorten("https://example.com/" + UUID.randomUUID(), "externalId", "=1+1");
        ClickPublisher.Owner owner = ClickPublisher.Owner.of(stack.sql(), code);
        Instant first = Instant.now().minusSeconds(3600).truncatedTo(ChronoUnit.SECONDS);
        List<String> ids = new ArrayList<>();
        try (ClickPublisher publisher = new ClickPublisher(stack)) {
            for (int i = 0; i < 230; i++) {
                Map<String, Object> click = ClickPublisher.click(owner, code, first.plusSeconds(i / 3));
                click.put("prefetch", i % 10 == 0);
                publisher.send(click);
                if (i % 10 != 0) {
                    ids.add(0, (String) click.get("id"));
                }
            }
        }
        await().atMost(TIMEOUT).until(() -> api.link(code).path("clicks").asLong() == ids.size());

        String route = "/api/v1/links/" + code + "/clicks?";
        List<String> paged = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page =
                    api.get(route + "limit=50&cursor=" + cursor).expect(200).json();
            page.path("items").forEach(click -> paged.add(click.path("id").asString()));
            cursor = page.path("nextCursor").stringValue(null);
            assertThat(cursor).isIn(null, paged.get(paged.size() - 1));
        }
        assertThat(paged).isEqualTo(ids);
        assertThat(api.get(route + "kind=bot").json().path("items")).hasSize(23);
        assertThat(api.get(route + "kind=all&to=" + first.plusSeconds(2)).json().path("items"))
                .hasSize(6);

        Response file = api.header("Accept", "text/csv").get(route).expect(200);
        assertThat(file.header("Content-Disposition")).isEqualTo("attachment; filename=\"clicks-" + code + ".csv\"");
        List<String> lines = file.text().lines().toList();
        assertThat(lines.get(0)).startsWith("\uFEFFshortUrl,code,externalId,url,time,kind,");
        assertThat(lines.stream()
                        .skip(1)
                        .map(line -> line.substring(line.lastIndexOf(',') + 1))
                        .toList())
                .isEqualTo(ids);
        assertThat(lines.get(1)).contains(",'=1+1,", ",Chrome,Windows,desktop,");
    }

    @Test
    void aPageOfLargeClicksIsShortAndTheFileHasThemAll() {
        String code = newLink();
        ClickPublisher.Owner owner = ClickPublisher.Owner.of(stack.sql(), code);
        try (ClickPublisher publisher = new ClickPublisher(stack)) {
            for (int i = 0; i < 400; i++) {
                Map<String, Object> click = ClickPublisher.click(owner, code, Instant.now());
                click.put("variant", "https://example.com/" + "x".repeat(8000));
                publisher.send(click);
            }
        }
        await().atMost(TIMEOUT).until(() -> api.link(code).path("clicks").asLong() == 400);

        String route = "/api/v1/links/" + code + "/clicks?";
        JsonNode first = api.get(route + "limit=500").expect(200).json();
        assertThat(first.path("items").size()).isBetween(200, 300);
        JsonNode rest = api.get(
                        route + "limit=500&cursor=" + first.path("nextCursor").asString())
                .expect(200)
                .json();
        assertThat(first.path("items").size() + rest.path("items").size()).isEqualTo(400);
        assertThat(api.get(route + "format=csv").expect(200).text().lines().count())
                .isEqualTo(401);
    }

    @Test
    void aClickStaysWithTheGroupAndTagThatItsLinkHadThen() {
        String before = UUID.randomUUID().toString();
        String after = UUID.randomUUID().toString();
        String code = api.shorten("https://example.com/" + before, "group", before, "tags", List.of(before));
        stack.visitor().get("/" + code).expect(302);
        String moved = "https://example.com/" + after;
        api.patch("/api/v1/links/" + code, Map.of("url", moved, "group", after, "tags", List.of(after)))
                .expect(200);
        await().atMost(TIMEOUT)
                .until(() -> stack.visitor().head("/" + code).location().equals(moved));
        stack.visitor().get("/" + code).expect(302);
        stack.visitor().get("/" + code).expect(302);
        await().atMost(TIMEOUT).until(() -> api.link(code).path("clicks").asLong() == 3);

        assertThat(Stream.of("group=" + before, "tag=" + before, "group=" + after, "tag=" + after)
                        .map(filter -> api.get("/api/v1/stats?" + filter)
                                .expect(200)
                                .json()
                                .path("clicks")
                                .asLong()))
                .containsExactly(1L, 1L, 2L, 2L);
        api.get("/api/v1/stats?group=" + UUID.randomUUID()).expect(404);
    }

    @ParameterizedTest
    @CsvSource({
        "stats?interval=year, interval",
        "stats?compare=next, compare",
        "stats?topLinks=501, topLinks",
        "stats?top=501, top",
        "stats?import=x, import",
        "stats?domain=nobody.example, domain",
        "stats?tag=a&tag=b, tag",
        "stats/clicks?os.is=iOS, os.is",
        "stats?top=0, top",
        "stats?grop=a, grop",
        "exports/clicks?kind=robot, kind",
        "links/CODE/clicks?cursor=x, cursor",
        "links/CODE/clicks?limit=501, limit",
        "links/CODE/clicks?kind=robot&format=csv, kind",
        "links/CODE/clicks?format=xml, format",
        "usage?from=2026-13, from",
        "admin/usage?from=1990-01, from"
    })
    void aBadParameterIsNamed(String route, String field) {
        String path = route.contains("CODE") ? route.replace("CODE", newLink()) : route;
        JsonNode problem = api.get("/api/v1/" + path).expect(400).json();
        assertThat(problem.path("errors").get(0).path("field").asString()).isEqualTo(field);
    }

    private String newLink() {
        return api.shorten("https://example.com/" + UUID.randomUUID());
    }

    private JsonNode report(String code, String query) {
        return api.get("/api/v1/links/" + code + "/stats?" + query).expect(200).json();
    }

    private static List<String> shares(JsonNode report, String dimension) {
        return report.path("breakdowns")
                .path(dimension)
                .valueStream()
                .map(share -> share.path("value").asString() + "=" + share.path("clicks"))
                .toList();
    }
}
