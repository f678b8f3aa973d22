package io.linkshard.system.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.local.service.Service;
import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.TestOrder;
import io.linkshard.system.TestStack;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;

/** Counting through failures, with two instances of the consumer and the shards on two MySQL servers. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Order(TestOrder.LONG)
class CountingIT {
    private static final Duration TIMEOUT = Duration.ofSeconds(90);
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final Instant CLOCKS_WENT_BACK = Instant.parse("2025-10-26T01:00:00Z");
    private static final Instant RETAINED_SINCE = Instant.parse("2025-01-01T00:00:00Z");

    private static TestStack stack;
    private static Service secondConsumer;
    private static Http api;

    @BeforeAll
    static void start() {
        stack = TestStack.plan("counting")
                .ownMySql(2)
                .redirectNodes(0)
                .set(
                        "LINK_ANALYTICS_CLICK_RETENTION",
                        Duration.between(RETAINED_SINCE, Instant.now()).toDays() + "d")
                .build();
        secondConsumer = stack.addCreate().set("LINK_ROLES", "analytics");
        stack.start();
        api = stack.api();
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    @Test
    @Order(1)
    void everyFigureIsRightAfterAConsumerIsKilledAmongClicksOutOfOrder() {
        Map<String, ClickPublisher.Owner> links = new LinkedHashMap<>();
        for (int i = 0; i < 60; i++) {
            String code = api.shorten("https://example.com/" + i, "code", "known" + i, "group", "group" + i % 3);
            links.put(code, ClickPublisher.Owner.of(stack.sql(ClickPublisher.shard(code) < 31 ? 0 : 1), code));
        }
        Random random = new Random(5);
        List<KnownClicks.Click> clicks = new ArrayList<>();
        for (int i = 0; i < 100_000; i++) {
            // The first link has half of the clicks, and the last ones a handful.
            String code =
                    "known" + Math.min(59, random.nextBoolean() ? 0 : (int) (-6 * Math.log(1 - random.nextDouble())));
            Instant time = CLOCKS_WENT_BACK
                    .plus(Duration.ofDays(-2))
                    .plusMillis(random.nextLong(Duration.ofDays(9).toMillis()));
            clicks.add(KnownClicks.draw(random, code, links.get(code), time));
        }

        try (ClickPublisher publisher = new ClickPublisher(stack)) {
            await().atMost(TIMEOUT).until(() -> consumers() == 4);
            clicks.subList(0, 60_000).forEach(click -> publisher.send(click.event()));
            await().atMost(TIMEOUT).until(() -> consumed(secondConsumer, "stored") > 0);
            clicks.subList(50_000, 80_000).forEach(click -> publisher.send(click.event()));
            secondConsumer.kill();
            clicks.subList(80_000, clicks.size()).forEach(click -> publisher.send(click.event()));
        }
        awaitCounted();

        check("/stats?", clicks, click -> true);
        check("/stats?group=group1&", clicks, click -> click.owner().equals(links.get("known1")));
        check(
                "/stats?tag=" + Http.encode("春") + "&",
                clicks,
                click -> click.tags().contains("春"));
        for (String code : List.of("known0", "known12", "known25", "known45")) {
            check("/links/" + code + "/stats?", clicks, click -> click.code().equals(code));
        }
        Map<String, Long> byLink = KnownClicks.count(
                clicks.stream().filter(click -> click.kind().equals("click")).toList(), KnownClicks.Click::code);
        links.keySet()
                .forEach(code ->
                        assertThat(api.link(code).path("clicks").asLong()).isEqualTo(byLink.getOrDefault(code, 0L)));
        JsonNode top = api.get("/api/v1/stats?from=2025-10-01&to=2025-11-30")
                .expect(200)
                .json()
                .path("topLinks");
        assertThat(top.valueStream().map(link -> link.path("clicks").asLong()))
                .containsExactlyElementsOf(byLink.values().stream()
                        .sorted(Comparator.reverseOrder())
                        .limit(10)
                        .toList());
        top.forEach(link -> assertThat(link.path("clicks").asLong())
                .isEqualTo(byLink.get(link.path("code").asString())));
        JsonNode october = api.get("/api/v1/usage?from=2025-10&to=2025-10")
                .expect(200)
                .json()
                .path("items")
                .get(0);
        assertThat(october.path("clicks").asLong())
                .isEqualTo(clicks.stream()
                        .filter(click -> click.kind().equals("click")
                                && click.time().toString().startsWith("2025-10"))
                        .count());
    }

    @Test
    @Order(2)
    void oldClicksGoWhileTheirSumsStayAndAReplayDoesNotCountThemAgain() {
        String code = linkOnServer(0, "old");
        ClickPublisher.Owner owner = ClickPublisher.Owner.of(stack.sql(), code);
        List<Map<String, Object>> old = IntStream.range(0, 2500)
                .mapToObj(i -> ClickPublisher.click(
                        owner, code, Instant.parse("2024-06-01T12:00:00Z").plusSeconds(i)))
                .toList();
        try (ClickPublisher publisher = new ClickPublisher(stack)) {
            old.forEach(publisher::send);
            publisher.send(ClickPublisher.click(owner, code, Instant.now()));
            publisher.flush();
            awaitCounted();
            stack.sql()
                    .update(
                            "UPDATE job_run SET requested_at = ? WHERE name = 'click-retention'",
                            System.currentTimeMillis());
            await().atMost(TIMEOUT)
                    .until(() -> api.get("/api/v1/links/" + code + "/clicks")
                                    .json()
                                    .path("items")
                                    .size()
                            == 1);
            old.forEach(publisher::send);
        }
        awaitCounted();

        assertThat(api.link(code).path("clicks").asLong()).isEqualTo(2501);
        JsonNode report = api.get("/api/v1/links/" + code + "/stats?from=2024-06-01&to=2024-06-01")
                .json();
        assertThat(report.path("clicks").asLong()).isEqualTo(2500);
        assertThat(consumed(stack.create(), "too_old")).isEqualTo(2500);
    }

    @Test
    @Order(3)
    void aServerThatIsDownStallsOnlyItsOwnClicksAndLosesNone() {
        String up = linkOnServer(0, "up");
        String down = linkOnServer(1, "down");
        ClickPublisher.Owner owner = ClickPublisher.Owner.of(stack.sql(), up);
        stack.mysqlServer(1).kill();
        try (ClickPublisher publisher = new ClickPublisher(stack)) {
            for (int round = 1; round <= 3; round++) {
                publisher.send(ClickPublisher.click(owner, down, Instant.now()));
                publisher.send(ClickPublisher.click(owner, up, Instant.now()));
                long expected = round;
                await().atMost(TIMEOUT).until(() -> api.link(up).path("clicks").asLong() == expected);
            }
        }
        api.get("/api/v1/stats").expect(503);
        api.get("/api/v1/links/" + up + "/stats").expect(200);
        await().atMost(TIMEOUT).until(() -> Metrics.of(stack.create()).value("link_clicks_lag_records") == 3);

        stack.mysqlServer(1).start();
        awaitCounted();
        assertThat(api.link(down).path("clicks").asLong()).isEqualTo(3);
        assertThat(consumed(stack.create(), "dead_lettered")).isZero();
    }

    private static void check(String route, List<KnownClicks.Click> all, Predicate<KnownClicks.Click> subject) {
        record View(String interval, ChronoUnit unit, ZoneId zone, String from, String to) {}
        List<View> views = List.of(
                new View("day", ChronoUnit.DAYS, ZoneId.of("UTC"), "2025-10-20T00:00:00Z", "2025-11-10T00:00:00Z"),
                new View(
                        "day",
                        ChronoUnit.DAYS,
                        ZoneId.of("Asia/Kolkata"),
                        "2025-10-24T18:30:00Z",
                        "2025-10-29T18:30:00Z"),
                new View("day", ChronoUnit.DAYS, BERLIN, "2025-10-24T22:00:00Z", "2025-10-27T23:00:00Z"),
                new View("hour", ChronoUnit.HOURS, BERLIN, "2025-10-25T22:00:00Z", "2025-10-26T23:00:00Z"),
                new View(
                        "month",
                        ChronoUnit.MONTHS,
                        ZoneId.of("Asia/Kathmandu"),
                        "2025-10-25T07:45:00Z",
                        "2025-12-01T00:00:00Z"));
        for (View view : views) {
            String path = "/api/v1" + route + "seriesVisitors=true&interval=" + view.interval() + "&tz=" + view.zone()
                    + "&from=" + view.from() + "&to=" + view.to();
            Instant from = Instant.parse(view.from());
            Instant to = Instant.parse(view.to());
            List<KnownClicks.Click> covered = all.stream()
                    .filter(subject)
                    .filter(click ->
                            !click.time().isBefore(from) && click.time().isBefore(to))
                    .toList();
            KnownClicks.check(path, api.get(path).expect(200).json(), covered, view.unit(), view.zone());
        }
    }

    private static String linkOnServer(int server, String prefix) {
        String code = Stream.iterate(0, i -> i + 1)
                .map(i -> prefix + i)
                .filter(each -> (ClickPublisher.shard(each) < 31 ? 0 : 1) == server)
                .findFirst()
                .orElseThrow();
        return api.shorten("https://example.com/" + prefix, "code", code);
    }

    private static void awaitCounted() {
        ClickPublisher.awaitCounted(api, TIMEOUT);
    }

    private static double consumed(Service service, String outcome) {
        return Metrics.of(service).value("link_clicks_consumed_total", "outcome", outcome);
    }

    /** The members of the group that have partitions. */
    private static long consumers() throws Exception {
        String group = stack.topic() + ".analytics";
        try (var admin = stack.kafka().admin()) {
            return admin.describeConsumerGroups(List.of(group)).all().get().get(group).members().stream()
                    .filter(member -> !member.assignment().topicPartitions().isEmpty())
                    .count();
        }
    }
}
