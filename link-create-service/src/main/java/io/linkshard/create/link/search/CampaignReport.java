package io.linkshard.create.link.search;

import io.linkshard.create.link.Revenue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How many of some links were clicked. Clicks are people's, without bots and without totals that were imported.
 *
 * @param clickRate from 0 to 1
 * @param repeatLinks those with two clicks or more
 * @param conversionRate the share of the links that have a conversion, from 0 to 1
 * @param totalIsExact false only for a search by words that ran out of time, so that there are more links than these
 * @param rows most clicked links first. A link with several tags is in several rows.
 */
public record CampaignReport(
        long links,
        long clickedLinks,
        double clickRate,
        long repeatLinks,
        long clicks,
        long convertedLinks,
        double conversionRate,
        long conversions,
        List<Revenue> revenue,
        boolean totalIsExact,
        List<CampaignRow> rows) {
    /** @param value null for the links that have none */
    public record CampaignRow(
            @Nullable String value,
            long links,
            long clickedLinks,
            double clickRate,
            long repeatLinks,
            long clicks,
            long convertedLinks,
            double conversionRate,
            long conversions,
            List<Revenue> revenue) {}
}
