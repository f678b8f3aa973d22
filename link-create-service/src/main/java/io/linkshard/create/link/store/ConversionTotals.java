package io.linkshard.create.link.store;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.Revenue;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.Sql;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What some conversions add up to.
 *
 * @param converted how many links or clicks they belong to, whichever is being counted
 * @param amounts by currency
 */
public record ConversionTotals(long converted, long conversions, Map<String, BigDecimal> amounts) {
    public static final ConversionTotals NONE = new ConversionTotals(0, 0, Map.of());

    private static final int LINKS_PER_QUERY = 500;

    /** @param currency null for conversions that have no amount */
    public static ConversionTotals of(
            long converted, long conversions, @Nullable String currency, @Nullable BigDecimal amount) {
        return new ConversionTotals(
                converted, conversions, currency == null || amount == null ? Map.of() : Map.of(currency, amount));
    }

    /** Each link's conversions of all time. Links that have none are left out. */
    public static Map<LinkKey, ConversionTotals> read(Servers servers, Collection<LinkKey> keys) {
        Map<LinkKey, ConversionTotals> totals = new HashMap<>();
        servers.split(keys, key -> key)
                .forEach((server, onServer) -> onServer.stream()
                        .collect(Collectors.groupingBy(
                                LinkKey::domainId,
                                Collectors.mapping(key -> key.code().value(), Collectors.toList())))
                        .forEach((domain, codes) -> {
                            for (int from = 0; from < codes.size(); from += LINKS_PER_QUERY) {
                                read(
                                        server,
                                        domain,
                                        codes.subList(from, Math.min(codes.size(), from + LINKS_PER_QUERY)),
                                        totals);
                            }
                        }));
        totals.replaceAll((key, sum) -> new ConversionTotals(1, sum.conversions, sum.amounts));
        return totals;
    }

    private static void read(Server server, int domain, List<String> codes, Map<LinkKey, ConversionTotals> totals) {
        server.jdbc()
                .query(
                        "SELECT domain_id, code, COUNT(*), currency, SUM(amount) FROM conversion FORCE INDEX (PRIMARY) WHERE domain_id = "
                                + domain + " AND code IN (" + Sql.placeholders(codes.size())
                                + ") GROUP BY domain_id, code, currency",
                        row -> {
                            totals.merge(
                                    Sql.key(row),
                                    of(0, row.getLong(3), row.getString(4), row.getBigDecimal(5)),
                                    ConversionTotals::plus);
                        },
                        codes.toArray());
    }

    public ConversionTotals plus(ConversionTotals other) {
        if (other.equals(NONE)) {
            return this;
        }
        Map<String, BigDecimal> sums = new HashMap<>(amounts);
        other.amounts.forEach((currency, amount) -> sums.merge(currency, amount, BigDecimal::add));
        return new ConversionTotals(converted + other.converted, conversions + other.conversions, sums);
    }

    /** In the order of the currencies' codes. */
    public List<Revenue> revenue() {
        return new TreeMap<>(amounts)
                .entrySet().stream()
                        .map(sum -> Revenue.of(sum.getKey(), sum.getValue()))
                        .toList();
    }

    /** The share of so many links or clicks that converted, from 0 to 1. */
    public double rate(long of) {
        return of == 0 ? 0 : Math.min(1, (double) converted / of);
    }
}
