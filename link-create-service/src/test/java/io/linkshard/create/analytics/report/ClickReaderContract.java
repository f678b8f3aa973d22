package io.linkshard.create.analytics.report;

import static io.linkshard.create.analytics.report.RandomCampaign.pick;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.linkshard.create.TestDatabase;
import io.linkshard.create.analytics.report.RandomCampaign.Known;
import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.analytics.store.ClickIds;
import io.linkshard.create.analytics.store.ClickReader;
import io.linkshard.create.analytics.store.ConversionStore;
import io.linkshard.create.analytics.store.Dimension;
import io.linkshard.create.analytics.store.ParsedClick;
import io.linkshard.create.analytics.store.ValueFilters;
import io.linkshard.create.analytics.store.Visit;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.search.LinkSearch;
import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.shortdomain.Domains;
import java.io.ByteArrayOutputStream;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * What every {@link ClickReader} must do: for random visits and random questions, each report, series, list and export
 * equals a plain count. {@code -Dseed=N} gives other visits and questions.
 */
abstract class ClickReaderContract {

    private static final long SEED = Long.getLong("seed", 1);
    private static final int QUESTIONS = 40;
    private static final List<String> ZONES =
            List.of("UTC", "Europe/Berlin", "America/Los_Angeles", "Asia/Kathmandu", "Pacific/Chatham");

    private final Random random = new Random(SEED);

    abstract ClickReader reader();

    /** Counts these visits as today's consumer does. */
    abstract void store(List<ParsedClick> clicks);

    /** Leaves these visits as release 0.1.0 would have. */
    abstract void storeAsReleased(List<ParsedClick> clicks);

    /** Does whatever follows an upgrade, to its end. */
    abstract void migrate();

    @Test
    void everyAnswerEqualsAPlainCountBeforeAndAfterTheReleasesClicksAreMigrated() {
        RandomCampaign campaign = new RandomCampaign(random, 12, 150);
        for (RandomCampaign each : List.of(campaign, new RandomCampaign(random, 3, 15))) {
            store(clicksOf(each, false));
            storeAsReleased(clicksOf(each, true));
        }

        long before = ask(campaign);
        migrate();
        long after = ask(campaign);

        assertThat(List.of(before, after)).as("questions that found clicks").allMatch(found -> found > QUESTIONS / 2);
    }

    private static List<ParsedClick> clicksOf(RandomCampaign campaign, boolean released) {
        return campaign.visits.stream()
                .filter(visit -> visit.released() == released)
                .map(Known::click)
                .toList();
    }

    /** Returns how many questions found any clicks. */
    private long ask(RandomCampaign campaign) {
        ReportScopes scopes = TestDatabase.bean(ReportScopes.class);
        ClickedLinks links = TestDatabase.bean(ClickedLinks.class);
        Domains domains = TestDatabase.bean(Domains.class);
        StatsReporter reporter =
                new StatsReporter(reader(), scopes, links, domains, TestDatabase.bean(ConversionStore.class));
        ClickLog log = new ClickLog(reader(), scopes, links, domains, TestDatabase.bean(LinkSearch.class));
        long found = 0;
        for (int i = 0; i < QUESTIONS; i++) {
            Map<String, List<String>> filters = anyFilters();
            StatsQuery query = anyQuery().withFilters(ValueFilters.of(filters));
            ClickFilter filter = query.toClickFilter().withKind(pick(List.of(ClickFilter.Kind.values()), random));
            ReportScope scope = anyScope(campaign);
            Link link = pick(campaign.links, random);
            String name = "seed %d, question %d: %s %s".formatted(SEED, i, scope, query);
            List<Known> passing = where(campaign.visits, visit -> passes(visit, filters));

            List<Known> inScope = where(passing, visit -> isIn(visit, scope));
            Stats report = reporter.ofWorkspace(campaign.workspace, scope, query);
            check(name, report, query, inScope);
            assertThat(report.topLinks())
                    .as(name)
                    .isSortedAccordingTo(
                            Comparator.comparingLong(Stats.TopLink::clicks).reversed());
            assertThat(report.topLinks().stream().collect(toMap(Stats.TopLink::code, Stats.TopLink::clicks)))
                    .as(name)
                    .isEqualTo(count(
                            listed(inScope, query.toClickFilter()),
                            visit -> visit.link().key().code().value()));
            assertThat(rows(csv -> log.export(campaign.workspace, scope, filter, csv)))
                    .as(name)
                    .isEqualTo(rows(listed(inScope, filter)));

            List<Known> ofLink = where(passing, visit -> visit.link().key().equals(link.key()));
            check(name + " " + link.key(), reporter.ofLink(link, query), query, ofLink);
            assertThat(paged(log, link, filter))
                    .as(name)
                    .isEqualTo(listed(ofLink, filter).stream()
                            .map(ClickReaderContract::id)
                            .sorted(Comparator.reverseOrder())
                            .toList());
            assertThat(rows(csv -> log.writeCsv(List.of(campaign.links), filter, csv)))
                    .as(name)
                    .isEqualTo(rows(listed(passing, filter)));
            found += report.clicks() > 0 ? 1 : 0;
        }
        return found;
    }

    private Map<String, List<String>> anyFilters() {
        Map<String, List<String>> filters = new HashMap<>();
        for (int left = random.nextInt(4); left > 0; left--) {
            Dimension dimension = pick(Dimension.ALL, random);
            filters.put(
                    dimension.label() + (random.nextBoolean() ? "" : ".not"),
                    Stream.generate(() -> RandomCampaign.anyValue(dimension, random))
                            .limit(1 + random.nextInt(3))
                            .toList());
        }
        return filters;
    }

    private StatsQuery anyQuery() {
        ZoneId zone = ZoneId.of(pick(ZONES, random));
        ZonedDateTime from =
                RandomCampaign.START.plusSeconds(random.nextInt(25 * 86_400)).atZone(zone);
        ZonedDateTime to = from.plusDays(2).plusSeconds(random.nextInt(25 * 86_400));
        boolean dates = random.nextBoolean();
        return new StatsQuery(
                        (dates ? from.truncatedTo(ChronoUnit.DAYS) : from).toInstant(),
                        (dates ? to.truncatedTo(ChronoUnit.DAYS) : to).toInstant(),
                        pick(List.of(Interval.values()), random),
                        zone,
                        StatsQuery.DEFAULT_TOP,
                        true)
                .withPrevious(random.nextInt(3) == 0)
                .withTopLinks(StatsQuery.MAX_TOP);
    }

    private ReportScope anyScope(RandomCampaign campaign) {
        return new ReportScope(
                random.nextInt(3) == 0 ? pick(RandomCampaign.GROUPS, random) : null,
                random.nextInt(3) == 0 ? pick(RandomCampaign.TAGS, random) : null,
                random.nextInt(4) == 0 ? pick(RandomCampaign.IMPORTS, random) : null,
                random.nextInt(5) == 0 ? campaign.otherHost : null);
    }

    private static boolean passes(Known visit, Map<String, List<String>> filters) {
        return Dimension.ALL.stream().allMatch(dimension -> {
            String value = shown(visit, dimension);
            return filters.getOrDefault(dimension.label(), List.of(value)).contains(value)
                    && !filters.getOrDefault(dimension.label() + ".not", List.of())
                            .contains(value);
        });
    }

    private static boolean isIn(Known visit, ReportScope scope) {
        return (scope.group() == null || scope.group().equals(visit.group()))
                && (scope.tag() == null || visit.click().tags().contains(scope.tag()))
                && (scope.importId() == null
                        || scope.importId().equals(visit.link().origin().importId()))
                && (scope.domain() == null || visit.link().key().domainId() != 0);
    }

    /** @param visits all that pass the report's scope and filters, at any time */
    private static void check(String name, Stats report, StatsQuery query, List<Known> visits) {
        List<Known> clicks = within(visits, query.from(), query.to(), Visit.Kind.CLICK);
        List<Known> bots = within(visits, query.from(), query.to(), Visit.Kind.BOT);
        assertThat(List.of(report.clicks(), report.botClicks(), report.lateVisits(), report.visitors()))
                .as(name)
                .isEqualTo(totals(visits, query.from(), query.to()));
        assertThat(report.completeFrom()).as(name).isNull();
        checkSeries(name, report.series(), query, clicks);
        for (Dimension dimension : Dimension.ALL) {
            assertThat(toCounts(report.breakdowns().get(dimension.label())))
                    .as("%s of %s", dimension.label(), name)
                    .isEqualTo(count(clicks, visit -> shown(visit, dimension)));
        }
        assertThat(toCounts(report.bots().get("reason")))
                .as(name)
                .isEqualTo(count(bots, visit -> shown(visit, Dimension.REASON)));
        Stats.Previous previous = report.previous();
        assertThat(previous != null).isEqualTo(query.previous());
        if (previous != null) {
            assertThat(previous.to()).as(name).isBeforeOrEqualTo(query.from());
            assertThat(List.of(previous.clicks(), previous.botClicks(), previous.lateVisits(), previous.visitors()))
                    .as(name)
                    .isEqualTo(totals(visits, previous.from(), previous.to()));
            checkSeries(
                    name, previous.series(), query, within(visits, previous.from(), previous.to(), Visit.Kind.CLICK));
        }
    }

    private static void checkSeries(String name, List<Stats.Bucket> series, StatsQuery query, List<Known> clicks) {
        Map<Instant, List<Known>> buckets = clicks.stream().collect(groupingBy(visit -> {
            ZonedDateTime time = Instant.ofEpochMilli(visit.click().time()).atZone(query.zone());
            ZonedDateTime start = switch (query.interval()) {
                case HOUR -> time.truncatedTo(ChronoUnit.HOURS);
                case DAY -> time.truncatedTo(ChronoUnit.DAYS);
                case WEEK -> time.with(DayOfWeek.MONDAY).truncatedTo(ChronoUnit.DAYS);
                case MONTH -> time.withDayOfMonth(1).truncatedTo(ChronoUnit.DAYS);
            };
            return start.toInstant();
        }));
        assertThat(series.stream().filter(bucket -> bucket.clicks() > 0).toList())
                .as(name)
                .isEqualTo(buckets.entrySet().stream()
                        .sorted(Map.Entry.comparingByKey())
                        .map(bucket -> new Stats.Bucket(
                                bucket.getKey(), bucket.getValue().size(), visitors(bucket.getValue())))
                        .toList());
    }

    private static List<Long> totals(List<Known> visits, Instant from, Instant to) {
        List<Long> totals = new ArrayList<>();
        for (Visit.Kind kind : List.of(Visit.Kind.CLICK, Visit.Kind.BOT, Visit.Kind.LATE)) {
            totals.add((long) within(visits, from, to, kind).size());
        }
        totals.add(visitors(within(visits, from, to, Visit.Kind.CLICK)));
        return totals;
    }

    private static List<String> paged(ClickLog log, Link link, ClickFilter filter) {
        List<String> ids = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            Page<ClickView> page = log.page(link, filter, cursor, 37);
            page.items().forEach(click -> ids.add(click.id()));
            cursor = page.nextCursor();
        }
        return ids;
    }

    /** Each row's external id, network and id. No value here has a comma. */
    private static List<String> rows(Consumer<CsvWriter> export) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        export.accept(new CsvWriter(file));
        List<List<String>> table = file.toString(UTF_8)
                .lines()
                .map(line -> List.of(line.split(",")))
                .toList();
        List<String> header = table.get(0);
        return table.stream()
                .skip(1)
                .map(cells -> String.join(
                        " ",
                        Stream.of("externalId", "network", "id")
                                .map(column -> cells.get(header.indexOf(column)))
                                .toList()))
                .sorted()
                .toList();
    }

    private static List<String> rows(List<Known> visits) {
        return visits.stream()
                .map(visit -> String.join(
                        " ", visit.link().options().externalId(), visit.released() ? "" : "203.0.113.0/24", id(visit)))
                .sorted()
                .toList();
    }

    private static List<Known> listed(List<Known> visits, ClickFilter filter) {
        return Stream.of(Visit.Kind.values())
                .filter(kind -> filter.kind() == ClickFilter.Kind.ALL
                        || filter.kind().name().equals(kind.name()))
                .flatMap(kind -> within(visits, filter.from(), filter.to(), kind).stream())
                .toList();
    }

    private static List<Known> within(List<Known> visits, Instant from, Instant to, Visit.Kind kind) {
        return where(
                visits,
                visit -> visit.click().time() >= from.toEpochMilli()
                        && visit.click().time() < to.toEpochMilli()
                        && visit.click().visit().kind() == kind);
    }

    private static List<Known> where(List<Known> visits, Predicate<Known> test) {
        return visits.stream().filter(test).toList();
    }

    private static long visitors(List<Known> clicks) {
        return clicks.stream()
                .mapToInt(visit -> visit.click().visit().visitor())
                .distinct()
                .count();
    }

    private static Map<String, Long> count(List<Known> visits, Function<Known, String> by) {
        return visits.stream().collect(groupingBy(by, counting()));
    }

    private static Map<String, Long> toCounts(List<Stats.Share> shares) {
        return shares.stream().collect(toMap(Stats.Share::value, Stats.Share::clicks));
    }

    private static String shown(Known visit, Dimension dimension) {
        return dimension.show(visit.click().visit().value(dimension));
    }

    private static String id(Known visit) {
        return ClickIds.format(visit.click().id());
    }
}
