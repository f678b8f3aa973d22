package io.linkshard.create.analytics.report;

import io.linkshard.common.entry.Variant;
import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.analytics.store.ClickScope;
import io.linkshard.create.analytics.store.ConversionStore;
import io.linkshard.create.analytics.store.Dimension;
import io.linkshard.create.link.store.ConversionTotals;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A report's conversions.
 *
 * @param variants empty unless a click or a conversion had one
 */
record ConversionFigures(ConversionTotals total, List<VariantResult> variants) {
    private static final String NONE = Dimension.VARIANT.whenMissing();

    /** @param clicks the report's breakdown by variant */
    static ConversionFigures read(
            ConversionStore store, ClickScope scope, ClickFilter filter, List<Stats.Share> clicks) {
        Map<String, Long> rows = new LinkedHashMap<>();
        clicks.forEach(share -> rows.put(share.value(), share.clicks()));
        Map<String, ConversionTotals> sums = store.sum(
                scope,
                filter,
                variant -> variant.isEmpty() ? NONE : rows.containsKey(variant) ? variant : StatsReporter.OTHER);
        new TreeSet<>(sums.keySet()).forEach(value -> rows.putIfAbsent(value, 0L));
        List<VariantResult> variants = rows.entrySet().stream()
                .map(row -> {
                    ConversionTotals sum = sums.getOrDefault(row.getKey(), ConversionTotals.NONE);
                    return new VariantResult(
                            row.getKey(),
                            row.getValue(),
                            sum.converted(),
                            sum.rate(row.getValue()),
                            sum.conversions(),
                            sum.revenue());
                })
                .toList();
        return new ConversionFigures(
                sums.values().stream().reduce(ConversionTotals.NONE, ConversionTotals::plus),
                Set.of(NONE).containsAll(rows.keySet()) ? List.of() : variants);
    }

    /** Among the variants that the link has now. Null if a short breakdown hides one of them. */
    @Nullable
    AbTest verdict(List<Variant> tested) {
        Set<String> urls = tested.stream().map(Variant::url).collect(Collectors.toSet());
        List<VariantResult> results = variants.stream()
                .filter(variant -> urls.contains(variant.value()))
                .toList();
        boolean hidden = results.size() < urls.size()
                && variants.stream()
                        .anyMatch(variant -> variant.value().equals(StatsReporter.OTHER) && variant.clicks() > 0);
        return hidden ? null : AbTest.of(results);
    }
}
