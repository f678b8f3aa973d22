package io.linkshard.create.console.page.report;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.entry.Variant;
import io.linkshard.create.analytics.report.Interval;
import io.linkshard.create.analytics.report.Stats;
import io.linkshard.create.analytics.report.StatsQuery;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.csv.CsvWriter;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Statistics as a page shows them.
 *
 * @param clicksBefore in the span of the same length before this one
 */
public record ReportModel(Ui ui, ReportPeriod period, Stats stats, long clicksBefore) {
    private static final int TOP = 25;
    private static final int TOP_LINKS = 10;
    private static final Duration NOTICEABLE_LAG = Duration.ofMinutes(2);

    record Point(String label, String tick, long clicks, long visitors) {}

    /** @param width in percent */
    record Bar(String label, @Nullable String href, long clicks, String share, long width) {}

    /** @param planned the share that its weight gives it; null once it has left the link */
    record VariantResult(Bar bar, @Nullable String planned) {}

    public static ReportModel of(Ui ui, Function<StatsQuery, Stats> source) {
        ReportPeriod period = ReportPeriod.of(ui);
        Stats stats = source.apply(period.query().withTop(TOP));
        boolean comparable =
                stats.clicks() > 0 && period.from().minus(period.length()).getYear() >= 2000;
        return new ReportModel(
                ui, period, stats, comparable ? source.apply(period.before()).clicks() : 0);
    }

    /** One long table, which a spreadsheet can filter or pivot by its first column. */
    public static void write(Stats stats, CsvWriter csv) {
        csv.row("dimension", "value", "clicks", "visitors");
        csv.row("total", stats.tz(), stats.clicks(), stats.visitors());
        for (Stats.Bucket bucket : stats.series()) {
            String start = LocalDateTime.ofInstant(bucket.start(), ZoneId.of(stats.tz()))
                    .toString()
                    .replace('T', ' ');
            csv.row(stats.interval(), start, bucket.clicks(), bucket.visitors());
        }
        stats.breakdowns()
                .forEach((dimension, shares) ->
                        shares.forEach(share -> csv.row(dimension, share.value(), share.clicks(), null)));
        Stream.ofNullable(stats.topLinks())
                .flatMap(List::stream)
                .forEach(link -> csv.row("link", link.shortUrl(), link.clicks(), null));
        csv.finish();
    }

    public String dates() {
        boolean oneYear = period.firstDay().getYear() == period.lastDay().getYear();
        return ui.format(oneYear ? "day" : "date", period.firstDay()) + " – "
                + ui.format(oneYear && !ui.language().equals("en") ? "day" : "date", period.lastDay());
    }

    public boolean rising() {
        return stats.clicks() > clicksBefore;
    }

    /** None where the span before had so little that a percentage says nothing. */
    public @Nullable String change() {
        return clicksBefore * 10 < stats.clicks() || clicksBefore == stats.clicks()
                ? null
                : (rising() ? "↑ " : "↓ ")
                        + ui.percent(Math.abs(stats.clicks() - clicksBefore) / (double) clicksBefore);
    }

    public boolean behind() {
        return stats.countedUntil() != null
                && stats.countedUntil().plus(NOTICEABLE_LAG).isBefore(ui.now());
    }

    public List<Point> points() {
        String label =
                period.interval() == Interval.HOUR ? "time" : period.interval() == Interval.DAY ? "weekday" : "month";
        String tick = period.interval() == Interval.HOUR ? "hour" : period.interval() == Interval.DAY ? "day" : "month";
        return stats.series().stream()
                .map(bucket -> new Point(
                        ui.format(label, bucket.start()),
                        ui.format(tick, bucket.start()),
                        bucket.clicks(),
                        requireNonNullElse(bucket.visitors(), 0L)))
                .toList();
    }

    /** Whether any click has a value for the dimension. */
    public boolean knows(String dimension) {
        return shares(dimension).stream().anyMatch(share -> !share.value().equals("unknown"));
    }

    public List<Bar> bars(String dimension) {
        long most =
                shares(dimension).stream().mapToLong(Stats.Share::clicks).max().orElse(0);
        return shares(dimension).stream()
                .map(share -> bar(name(dimension, share.value()), null, share.clicks(), most))
                .toList();
    }

    public List<Bar> topLinks() {
        List<Stats.TopLink> links = requireNonNullElse(stats.topLinks(), List.of());
        return links.stream()
                .limit(TOP_LINKS)
                .map(link -> bar(
                        (link.title() == null ? "" : link.title() + " · ") + ui.bare(link.shortUrl()),
                        link.url() == null ? null : ui.path(link.code(), link.domain(), ""),
                        link.clicks(),
                        links.get(0).clicks()))
                .toList();
    }

    /** The link's variants, then those that it had earlier in the period. Shares are of the clicks that got a variant. */
    public List<VariantResult> variants(List<Variant> current) {
        Map<String, Integer> weights = new LinkedHashMap<>();
        current.forEach(variant -> weights.merge(variant.url(), variant.weight(), Integer::sum));
        Map<String, Long> clicks = new LinkedHashMap<>();
        weights.keySet().forEach(url -> clicks.put(url, 0L));
        shares("variant").stream()
                .filter(share -> !share.value().equals("none"))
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

    /** A value of a breakdown in the viewer's language. What a visitor sent is never taken for a message's key. */
    public String name(String dimension, String value) {
        if (Set.of("unknown", "direct", "other").contains(value) || dimension.equals("device")) {
            return ui.textOr("value." + value, value);
        }
        String name = switch (dimension) {
            case "country" -> new Locale("", value).getDisplayCountry(ui.locale());
            case "language" -> Locale.forLanguageTag(value).getDisplayName(ui.locale());
            default -> value;
        };
        return name.isEmpty() ? value : name;
    }

    private List<Stats.Share> shares(String dimension) {
        return stats.breakdowns().getOrDefault(dimension, List.of());
    }

    private Bar bar(String label, @Nullable String href, long clicks, long most) {
        return new Bar(
                label,
                href,
                clicks,
                ui.percent(clicks / (double) Math.max(1, stats.clicks())),
                Math.max(1, 100 * clicks / Math.max(1, most)));
    }
}
