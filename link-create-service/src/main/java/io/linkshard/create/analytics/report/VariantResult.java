package io.linkshard.create.analytics.report;

import io.linkshard.create.link.Revenue;
import java.util.List;

/**
 * How one variant did. The rows {@code none} and {@code other} are as in the breakdown, so that all add up to the report.
 *
 * @param convertedClicks those that led to at least one conversion
 * @param conversionRate their share of the clicks, from 0 to 1
 */
public record VariantResult(
        String value,
        long clicks,
        long convertedClicks,
        double conversionRate,
        long conversions,
        List<Revenue> revenue) {}
