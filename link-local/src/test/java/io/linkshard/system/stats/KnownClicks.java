package io.linkshard.system.stats;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Seeded clicks whose every property is known, and a count of them that shares no code with the service. */
final class KnownClicks {
    private record Agent(String header, String browser, String os, String device) {}

    private static final Agent BOT = new Agent("TelegramBot (like TwitterBot)", "", "", "");
    private static final List<Agent> PEOPLE = List.of(
            new Agent(ClickPublisher.CHROME, "Chrome", "Windows", "desktop"),
            new Agent(
                    "Mozilla/5.0 (Android 14; Mobile; rv:133.0) Gecko/133.0 Firefox/133.0",
                    "Firefox",
                    "Android",
                    "mobile"),
            new Agent("curl/8.5.0", "curl", "unknown", "unknown"));

    /** @param values as the breakdowns should show them */
    record Click(
            Map<String, Object> event,
            String code,
            Instant time,
            String kind,
            int visitor,
            ClickPublisher.Owner owner,
            List<String> tags,
            Map<String, String> values) {}

    private KnownClicks() {}

    static Click draw(Random random, String code, ClickPublisher.Owner owner, Instant time) {
        boolean late = random.nextInt(50) == 0;
        Agent agent = random.nextInt(10) == 0 ? BOT : PEOPLE.get(random.nextInt(PEOPLE.size()));
        int visitor = random.nextInt(40_000);
        String country = List.of("IN", "DE", "BR", "unknown").get(random.nextInt(4));
        String language = List.of("hi", "de", "pt").get(random.nextInt(3));
        String referrer = random.nextBoolean() ? "direct" : "site" + random.nextInt(40) + ".example";
        String variant = random.nextBoolean() ? "none" : "https://example.com/" + random.nextInt(2);
        List<String> tags =
                List.of(List.<String>of(), List.of("sms"), List.of("sms", "春")).get(random.nextInt(3));
        Map<String, Object> event = ClickPublisher.click(owner, code, time);
        event.putAll(Map.of("late", late, "userAgent", agent.header(), "language", language + "-xx", "tags", tags));
        event.put("visitor", HexFormat.of().toHexDigits((long) visitor));
        event.put("country", country.equals("unknown") ? null : country);
        event.put("referrer", referrer.equals("direct") ? null : "https://www." + referrer + "/" + random.nextInt());
        event.put("variant", variant.equals("none") ? null : variant);
        Map<String, String> values = Map.of(
                "country",
                country,
                "city",
                "unknown",
                "referrer",
                referrer,
                "browser",
                agent.browser(),
                "os",
                agent.os(),
                "device",
                agent.device(),
                "language",
                language,
                "variant",
                variant);
        return new Click(
                event, code, time, late ? "late" : agent.equals(BOT) ? "bot" : "click", visitor, owner, tags, values);
    }

    /** Checks every figure of a report against the visits that it should cover. */
    static void check(String name, JsonNode report, List<Click> visits, ChronoUnit interval, ZoneId zone) {
        List<Click> clicks =
                visits.stream().filter(visit -> visit.kind().equals("click")).toList();
        Map<String, Long> kinds = count(visits, Click::kind);
        assertThat(List.of(
                        report.path("clicks").asLong(),
                        report.path("botClicks").asLong(),
                        report.path("lateVisits").asLong()))
                .as("totals of %s", name)
                .isEqualTo(Stream.of("click", "bot", "late")
                        .map(kind -> kinds.getOrDefault(kind, 0L))
                        .toList());
        checkVisitors(name, report.path("visitors").asLong(), clicks);

        Map<Instant, List<Click>> buckets = new HashMap<>();
        for (Click click : clicks) {
            ZonedDateTime time = click.time().atZone(zone);
            ZonedDateTime start = interval == ChronoUnit.MONTHS
                    ? time.withDayOfMonth(1).truncatedTo(ChronoUnit.DAYS)
                    : time.truncatedTo(interval);
            buckets.computeIfAbsent(start.toInstant(), absent -> new ArrayList<>())
                    .add(click);
        }
        for (JsonNode bucket : report.path("series")) {
            List<Click> inBucket = requireNonNullElse(
                    buckets.remove(Instant.parse(bucket.path("start").asString())), List.of());
            assertThat(bucket.path("clicks").asLong())
                    .as("%s of %s", bucket, name)
                    .isEqualTo(inBucket.size());
            checkVisitors(bucket + " of " + name, bucket.path("visitors").asLong(), inBucket);
        }
        assertThat(buckets.keySet()).as("buckets missing from %s", name).isEmpty();

        for (String dimension :
                List.of("country", "city", "referrer", "browser", "os", "device", "language", "variant")) {
            Map<String, Long> shown = new HashMap<>();
            report.path("breakdowns")
                    .path(dimension)
                    .forEach(share -> shown.put(
                            share.path("value").asString(), share.path("clicks").asLong()));
            assertThat(shown)
                    .as("%s of %s", dimension, name)
                    .isEqualTo(count(clicks, click -> click.values().get(dimension)));
        }
    }

    static Map<String, Long> count(List<Click> clicks, Function<Click, String> by) {
        return clicks.stream().collect(Collectors.groupingBy(by, Collectors.counting()));
    }

    private static void checkVisitors(String name, long shown, List<Click> clicks) {
        long distinct = clicks.stream().mapToInt(Click::visitor).distinct().count();
        assertThat(shown).as("visitors of %s", name).isBetween(distinct - distinct / 50, distinct + distinct / 50);
    }
}
