package io.linkshard.create.link.search;

import io.linkshard.create.link.store.ConversionTotals;

/**
 * What some links add up to. Clicks are people's, without bots and without totals that were imported.
 *
 * @param repeatLinks those with two clicks or more
 */
public record LinkTotals(long links, long clickedLinks, long repeatLinks, long clicks, ConversionTotals conversions) {
    static final LinkTotals NONE = new LinkTotals(0, 0, 0, 0, ConversionTotals.NONE);

    static LinkTotals ofOne(long clicks, ConversionTotals conversions) {
        return new LinkTotals(1, clicks > 0 ? 1 : 0, clicks > 1 ? 1 : 0, clicks, conversions);
    }

    LinkTotals plus(LinkTotals other) {
        return new LinkTotals(
                links + other.links,
                clickedLinks + other.clickedLinks,
                repeatLinks + other.repeatLinks,
                clicks + other.clicks,
                conversions.plus(other.conversions));
    }

    /** From 0 to 1. */
    double clickRate() {
        return links == 0 ? 0 : (double) clickedLinks / links;
    }
}
