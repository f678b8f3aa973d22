package io.linkshard.create.console.page.link;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.link.Revenue;
import io.linkshard.create.link.search.Breakdown;
import io.linkshard.create.link.search.CampaignReport;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A line of the campaign report, in which each number leads to the list of the links that it counts.
 *
 * @param value of the breakdown; null for the total, and for the links that have none
 * @param rate the share of the links that were clicked, from 0 to 1
 */
record CampaignLine(
        @Nullable String value,
        Figure links,
        Figure clicked,
        Figure notClicked,
        Figure repeat,
        Figure clicks,
        double rate,
        Figure converted,
        double conversionRate,
        List<Revenue> revenue) {

    /** @param list null where there is nothing to list, or no filter finds exactly these links */
    record Figure(long number, @Nullable String list) {}

    static CampaignLine total(CampaignReport report, Map<String, String> filter) {
        return line(
                new CampaignReport.CampaignRow(
                        null,
                        report.links(),
                        report.clickedLinks(),
                        report.clickRate(),
                        report.repeatLinks(),
                        report.clicks(),
                        report.convertedLinks(),
                        report.conversionRate(),
                        report.conversions(),
                        report.revenue()),
                filter);
    }

    /** A list takes one value for each filter, so it cannot show the links of one tag that also have another. */
    static CampaignLine of(CampaignReport.CampaignRow row, Breakdown by, Map<String, String> filter) {
        String name = row.value() == null ? "without" : by.label();
        String value = requireNonNullElse(row.value(), by.label());
        boolean listable = !value.isBlank() && filter.getOrDefault(name, value).equals(value);
        return line(row, listable ? with(filter, name, value) : null);
    }

    private static CampaignLine line(CampaignReport.CampaignRow row, @Nullable Map<String, String> filter) {
        long minClicks = filter == null
                ? 0
                : Long.parseLong(filter.getOrDefault("minClicks", "0").strip());
        return new CampaignLine(
                row.value(),
                figure(row.links(), filter, Map.of()),
                figure(row.clickedLinks(), filter, Map.of("clicked", "true")),
                figure(row.links() - row.clickedLinks(), filter, Map.of("clicked", "false")),
                figure(row.repeatLinks(), filter, Map.of("minClicks", Long.toString(Math.max(2, minClicks)))),
                figure(row.clicks(), filter, Map.of("clicked", "true", "sort", "clicks-desc")),
                row.clickRate(),
                figure(row.convertedLinks(), filter, Map.of("converted", "true")),
                row.conversionRate(),
                row.revenue());
    }

    private static Figure figure(long number, @Nullable Map<String, String> filter, Map<String, String> more) {
        if (number == 0 || filter == null) {
            return new Figure(number, null);
        }
        Map<String, String> parameters = new TreeMap<>(filter);
        parameters.putAll(more);
        return new Figure(
                number, ConsolePaths.LINKS + (parameters.isEmpty() ? "" : "?" + ConsolePaths.query(parameters)));
    }

    private static Map<String, String> with(Map<String, String> filter, String name, String value) {
        Map<String, String> narrower = new TreeMap<>(filter);
        narrower.put(name, value);
        return narrower;
    }
}
