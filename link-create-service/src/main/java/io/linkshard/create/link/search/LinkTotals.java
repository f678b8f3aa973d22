package io.linkshard.create.link.search;

/**
 * What some links add up to. Clicks are people's, without bots and without totals that were imported.
 *
 * @param repeatLinks those with two clicks or more
 */
public record LinkTotals(long links, long clickedLinks, long repeatLinks, long clicks) {
    static final LinkTotals NONE = new LinkTotals(0, 0, 0, 0);

    static LinkTotals ofOne(long clicks) {
        return new LinkTotals(1, clicks > 0 ? 1 : 0, clicks > 1 ? 1 : 0, clicks);
    }

    LinkTotals plus(LinkTotals other) {
        return new LinkTotals(
                links + other.links,
                clickedLinks + other.clickedLinks,
                repeatLinks + other.repeatLinks,
                clicks + other.clicks);
    }

    /** From 0 to 1. */
    double clickRate() {
        return links == 0 ? 0 : (double) clickedLinks / links;
    }
}
