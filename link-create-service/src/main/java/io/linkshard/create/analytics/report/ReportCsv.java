package io.linkshard.create.analytics.report;

import io.linkshard.create.link.Revenue;
import io.linkshard.create.platform.csv.CsvWriter;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes every figure of a report as one long table, which a spreadsheet can filter or pivot by its first column. */
public final class ReportCsv {

    private ReportCsv() {}

    public static void write(Stats stats, CsvWriter csv) {
        ZoneId zone = ZoneId.of(stats.tz());
        csv.row("dimension", "value", "clicks", "visitors");
        csv.row("total", stats.tz(), stats.clicks(), stats.visitors());
        csv.row("botClicks", null, stats.botClicks(), null);
        csv.row("lateVisits", null, stats.lateVisits(), null);
        if (stats.completeFrom() != null) {
            csv.row("completeFrom", local(stats.completeFrom(), zone), null, null);
        }
        writeSeries(stats.interval(), stats.series(), zone, csv);
        stats.breakdowns().forEach((dimension, shares) -> writeShares(dimension, shares, csv));
        stats.bots().forEach((dimension, shares) -> writeShares("bots." + dimension, shares, csv));
        Stream.ofNullable(stats.topLinks())
                .flatMap(List::stream)
                .forEach(link -> csv.row("link", link.shortUrl(), link.clicks(), null));
        if (stats.conversions() > 0) {
            writeConversions("", null, stats.conversions(), stats.revenue(), csv);
            stats.variants()
                    .forEach(variant -> writeConversions(
                            "variant.", variant.value(), variant.conversions(), variant.revenue(), csv));
        }
        Stats.Previous previous = stats.previous();
        if (previous != null) {
            csv.row("previous.total", stats.tz(), previous.clicks(), previous.visitors());
            if (previous.completeFrom() != null) {
                csv.row("previous.completeFrom", local(previous.completeFrom(), zone), null, null);
            }
            writeSeries("previous." + stats.interval(), previous.series(), zone, csv);
        }
        csv.finish();
    }

    /** The figure is in the third column, as for bots. */
    private static void writeConversions(
            String prefix, @Nullable String value, long conversions, List<Revenue> revenue, CsvWriter csv) {
        csv.row(prefix + "conversions", value, conversions, null);
        revenue.forEach(sum -> csv.row(prefix + "revenue." + sum.currency(), value, sum.amount(), null));
    }

    private static void writeSeries(String name, List<Stats.Bucket> series, ZoneId zone, CsvWriter csv) {
        series.forEach(bucket -> csv.row(name, local(bucket.start(), zone), bucket.clicks(), bucket.visitors()));
    }

    private static void writeShares(String name, List<Stats.Share> shares, CsvWriter csv) {
        shares.forEach(share -> csv.row(name, share.value(), share.clicks(), null));
    }

    private static String local(Instant time, ZoneId zone) {
        return LocalDateTime.ofInstant(time, zone).toString().replace('T', ' ');
    }
}
