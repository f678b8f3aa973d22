package io.linkshard.create.console.page.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.entry.Variant;
import io.linkshard.create.analytics.report.Stats;
import io.linkshard.create.analytics.report.StatsQuery;
import io.linkshard.create.analytics.store.Dimension;
import io.linkshard.create.console.page.PageAddress;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.problem.ApiException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Statistics as a page shows them.
 *
 * @param stats null if the report was refused. The page then keeps its controls, with which the reader can ask for less.
 * @param clicksBefore in the period before; 0 if that was not read, or is known only in part
 * @param listed the breakdown whose every row is shown in place of the report
 */
public record ReportModel(
        Ui ui,
        ReportRequest request,
        @Nullable Stats stats,
        long clicksBefore,
        @Nullable String refusal,
        @Nullable Dimension listed) {
    private static final Duration NOTICEABLE_LAG = Duration.ofMinutes(2);
    private static final Set<Integer> REFUSALS = Set.of(400, 422);

    /** These have a panel even when no click has a value for them. */
    private static final List<Dimension> ALWAYS = List.of(
            Dimension.COUNTRY,
            Dimension.REFERRER,
            Dimension.DEVICE,
            Dimension.BROWSER,
            Dimension.OS,
            Dimension.LANGUAGE);

    /** @param before the bucket in the same place of the period before, if that is shown */
    record Point(
            String label,
            String tick,
            long clicks,
            long visitors,
            @Nullable Point before) {}

    /** @param width in percent */
    record Bar(String label, @Nullable String href, long clicks, String share, long width) {}

    /** @param planned the share that its weight gives it; null once it has left the link */
    record VariantResult(Bar bar, @Nullable String planned) {}

    /** A link's report. */
    public static ReportModel of(Ui ui, Function<StatsQuery, Stats> source) {
        return of(ui, ReportRequest.of(ui), true, source);
    }

    /** @param summed whether the source answers from the sums when there is no filter */
    static ReportModel of(Ui ui, ReportRequest request, boolean summed, Function<StatsQuery, Stats> source) {
        Dimension listed = request.dimensions().stream()
                .filter(dimension -> dimension.label().equals(ui.parameter(BreakdownPanel.ROWS)))
                .findAny()
                .orElse(null);
        try {
            if (listed != null) {
                // Its own filter would hide the values that could be added to it.
                StatsQuery query = request.without(listed.label()).query();
                return new ReportModel(
                        ui,
                        request,
                        source.apply(query.withPrevious(false).withSeriesVisitors(false)),
                        0,
                        null,
                        listed);
            }
            StatsQuery query = request.query();
            Stats stats = source.apply(query);
            return new ReportModel(ui, request, stats, clicksBefore(query, stats, summed, source), null, null);
        } catch (ApiException e) {
            if (!REFUSALS.contains(e.type().status())) {
                throw e;
            }
            return new ReportModel(ui, request, null, 0, ui.explain(e), null);
        }
    }

    /** Unasked, the period before is read only from the sums, where it costs little. */
    private static long clicksBefore(
            StatsQuery query, Stats stats, boolean summed, Function<StatsQuery, Stats> source) {
        if (stats.previous() != null) {
            return stats.previous().completeFrom() == null ? stats.previous().clicks() : 0;
        }
        StatsQuery before = query.before().withTop(1).withTopLinks(1).withSeriesVisitors(false);
        return summed
                        && query.filters().isEmpty()
                        && stats.clicks() > 0
                        && before.from().isAfter(Instant.EPOCH)
                ? source.apply(before).clicks()
                : 0;
    }

    public ReportPeriod period() {
        return request.period();
    }

    public boolean shared() {
        return request.shared();
    }

    /** Whether the page shows the report's figures, and not a refusal or one breakdown's rows. */
    public boolean whole() {
        return stats != null && listed == null;
    }

    public PageAddress address() {
        return BreakdownPanel.reportOf(ui);
    }

    public List<FilterChip> chips() {
        return FilterChip.of(ui, request.dimensions());
    }

    public PageAddress unfiltered() {
        return address().without(request.filters().keySet().toArray(String[]::new));
    }

    /** Another page about the same links. A UTM filter would mean something else there: the link's, not the click's. */
    public PageAddress scopeAt(String path) {
        return unfiltered().at(path);
    }

    public String dates() {
        return dates(period().from().toInstant(), period().to().toInstant());
    }

    /** @param to the first moment that is left out */
    public String dates(Instant from, Instant to) {
        Instant last = to.minusMillis(1);
        boolean oneYear =
                from.atZone(ui.zone()).getYear() == last.atZone(ui.zone()).getYear();
        return ui.format(oneYear ? "day" : "date", from) + " – "
                + ui.format(oneYear && !ui.language().equals("en") ? "day" : "date", last);
    }

    /** The period before, if it is to be shown beside this one. */
    public Stats.@Nullable Previous before() {
        return figures().previous();
    }

    public boolean rising() {
        return figures().clicks() > clicksBefore;
    }

    /** None where the period before had so little that a percentage says nothing. */
    public @Nullable String change() {
        long clicks = figures().clicks();
        return clicksBefore * 10 < clicks || clicksBefore == clicks
                ? null
                : (rising() ? "↑ " : "↓ ") + ui.percent(Math.abs(clicks - clicksBefore) / (double) clicksBefore);
    }

    /** From when the click log has all that the page counts; null if it lacks nothing. */
    public @Nullable Instant completeFrom() {
        Stats.Previous before = before();
        return figures().completeFrom() != null || before == null ? figures().completeFrom() : before.completeFrom();
    }

    public boolean behind() {
        Instant until = figures().countedUntil();
        return until != null && until.plus(NOTICEABLE_LAG).isBefore(ui.now());
    }

    /** Whether there is anything to draw. */
    public boolean charted() {
        Stats.Previous before = before();
        return figures().clicks() > 0 || (before != null && before.clicks() > 0);
    }

    public List<Point> points() {
        List<Stats.Bucket> series = figures().series();
        Stats.Previous before = before();
        List<Stats.Bucket> earlier = before == null ? List.of() : before.series();
        return IntStream.range(0, series.size())
                .mapToObj(i -> point(series.get(i), i < earlier.size() ? point(earlier.get(i), null) : null))
                .toList();
    }

    public List<BreakdownPanel> panels() {
        return Stream.concat(ALWAYS.stream(), request.dimensions().stream().filter(this::worthShowing))
                .distinct()
                .map(this::panel)
                .toList();
    }

    public BreakdownPanel panel(Dimension dimension) {
        return new BreakdownPanel(ui, dimension, figures());
    }

    public List<Bar> topLinks() {
        List<Stats.TopLink> links = requireNonNullElse(figures().topLinks(), List.of());
        return links.stream()
                .map(link -> new Bar(
                        (link.title() == null ? "" : link.title() + " · ") + ui.bare(link.shortUrl()),
                        link.url() == null ? null : linkPage(link),
                        link.clicks(),
                        ui.percent(
                                link.clicks() / (double) Math.max(1, figures().clicks())),
                        Math.max(
                                1,
                                100 * link.clicks() / Math.max(1, links.get(0).clicks()))))
                .toList();
    }

    /** Whether clicks went to links that the page does not name. */
    public boolean moreLinks() {
        return topLinks().stream().mapToLong(Bar::clicks).sum() < figures().clicks();
    }

    /** The link's variants, then those that it had earlier in the period. Shares are of the clicks that got a variant. */
    public List<VariantResult> variants(List<Variant> current) {
        if (!whole()) {
            return List.of();
        }
        Map<String, Integer> weights = new LinkedHashMap<>();
        current.forEach(variant -> weights.merge(variant.url(), variant.weight(), Integer::sum));
        Map<String, Long> clicks = new LinkedHashMap<>();
        weights.keySet().forEach(url -> clicks.put(url, 0L));
        figures().breakdowns().getOrDefault(Dimension.VARIANT.label(), List.of()).stream()
                .filter(share -> !share.value().equals(Dimension.VARIANT.whenMissing()))
                .forEach(share -> clicks.put(share.value(), share.clicks()));
        double allWeight = weights.values().stream().mapToInt(weight -> weight).sum();
        double allClicks =
                Math.max(1, clicks.values().stream().mapToLong(count -> count).sum());
        List<VariantResult> results = new ArrayList<>();
        clicks.forEach((url, count) -> {
            Integer weight = weights.get(url);
            Bar bar = new Bar(url, null, count, ui.percent(count / allClicks), Math.round(100 * count / allClicks));
            results.add(new VariantResult(bar, weight == null ? null : ui.percent(weight / allWeight)));
        });
        return results;
    }

    /** A value of the breakdown with this name, in the viewer's language. */
    public String name(String breakdown, String value) {
        return Dimension.ALL.stream()
                .filter(dimension -> dimension.label().equals(breakdown))
                .map(dimension -> ValueNames.of(ui, dimension, value))
                .findAny()
                .orElse(value);
    }

    private Stats figures() {
        return requireNonNull(stats);
    }

    private boolean worthShowing(Dimension dimension) {
        return panel(dimension).known() || request.filters().containsKey(dimension.label());
    }

    /** With this page's period and filters, so that it shows the same number. */
    private String linkPage(Stats.TopLink link) {
        String page = ui.path(link.code(), link.domain(), "");
        String query = address()
                .without("group", "tag", "import", "domain", "links")
                .at("")
                .toString();
        return page + (page.contains("?") ? query.replace('?', '&') : query);
    }

    private Point point(Stats.Bucket bucket, @Nullable Point before) {
        Instant start = bucket.start();
        String label = switch (period().interval()) {
            case HOUR -> ui.format("time", start);
            case DAY -> ui.format("weekday", start);
            case WEEK -> ui.text("stats.week-of", ui.format("date", start));
            case MONTH -> ui.format("month", start);
        };
        String tick = switch (period().interval()) {
            case HOUR -> period().days() > 2 ? "day-hour" : "hour";
            case DAY, WEEK -> "day";
            case MONTH -> "month";
        };
        return new Point(
                label, ui.format(tick, start), bucket.clicks(), requireNonNullElse(bucket.visitors(), 0L), before);
    }
}
