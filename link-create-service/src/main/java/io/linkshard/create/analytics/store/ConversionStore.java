package io.linkshard.create.analytics.store;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.ErasedId;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.Revenue;
import io.linkshard.create.link.store.ConversionTotals;
import io.linkshard.create.link.store.EventOutbox;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.Sql;
import io.linkshard.create.platform.mysql.Where;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * The table {@code conversion}, on each link's server. A row has its click's values in the click log's columns, so every
 * filter of a report applies to it, also when the click log no longer has the click.
 */
@Component
public final class ConversionStore {
    private static final String SELECTED =
            "domain_id, code, id_digest, sent_id, name, amount, currency, converted_at, click_id, variant";
    private static final List<String> OF_CLICK = Stream.concat(
                    Stream.of("click_id", "group_id", "tags"),
                    Dimension.ALL.stream().map(Dimension::column))
            .toList();
    private static final Comparator<StoredConversion> NEWEST_FIRST = Comparator.comparing(StoredConversion::time)
            .thenComparing(StoredConversion::digest)
            .reversed();
    private static final int MAX_VALUE = 255;

    private final Servers servers;
    private final EventOutbox events;

    ConversionStore(Servers servers, EventOutbox events) {
        this.events = events;
        this.servers = servers;
    }

    /**
     * Stores the conversion, or gives one that is there already this click.
     *
     * @param created is left for webhooks by the transaction that stores it for the first time
     */
    public void put(Link link, StoredConversion conversion, @Nullable ParsedClick click, EventOutbox.Event created) {
        Revenue amount = conversion.amount();
        List<@Nullable Object> values = valuesOf(link, click);
        Collections.addAll(values, key(link.key(), conversion.digest()));
        servers.of(link.key().shard()).transaction(jdbc -> {
            if (jdbc.update(
                            "UPDATE conversion SET " + String.join(" = ?, ", OF_CLICK)
                                    + " = ? WHERE domain_id = ? AND code = ? AND id_digest = ?",
                            values.toArray())
                    > 0) {
                return false;
            }
            List<@Nullable Object> row = new ArrayList<>(values);
            Collections.addAll(
                    row,
                    link.key().shard(),
                    link.workspaceId(),
                    conversion.sentId(),
                    conversion.name(),
                    amount == null ? null : new BigDecimal(amount.amount()),
                    amount == null ? null : amount.currency(),
                    conversion.time().toEpochMilli(),
                    link.origin().importId());
            jdbc.update(
                    "INSERT INTO conversion (" + String.join(", ", OF_CLICK)
                            + ", domain_id, code, id_digest, shard, workspace_id, sent_id, name, amount, currency, converted_at, import_id) VALUES ("
                            + Sql.placeholders(row.size()) + ")",
                    row.toArray());
            events.add(jdbc, created);
            return true;
        });
    }

    public Optional<StoredConversion> find(LinkKey link, String digest) {
        return servers
                .of(link.shard())
                .jdbc()
                .query(
                        "SELECT " + SELECTED + " FROM conversion WHERE domain_id = ? AND code = ? AND id_digest = ?",
                        (row, n) -> read(row),
                        key(link, digest))
                .stream()
                .findAny();
    }

    public void delete(LinkKey link, String digest) {
        servers.of(link.shard())
                .jdbc()
                .update("DELETE FROM conversion WHERE domain_id = ? AND code = ? AND id_digest = ?", key(link, digest));
    }

    /** Newest first. */
    public Page<StoredConversion> page(
            ClickScope scope, ClickFilter filter, @Nullable String name, @Nullable String cursor, int limit) {
        Where where = where(scope, filter).ifGiven("name = ?", name);
        if (cursor != null && !cursor.isEmpty()) {
            if (!cursor.matches("\\d{1,15}-[0-9a-f]{32}")) {
                throw Page.badCursor();
            }
            long time = Long.parseLong(cursor.substring(0, cursor.indexOf('-')));
            where.add(
                    "converted_at <= ? AND (converted_at < ? OR id_digest < UNHEX(?))",
                    time,
                    time,
                    cursor.substring(cursor.indexOf('-') + 1));
        }
        String select = "SELECT " + SELECTED + from(scope) + where.sql()
                + " ORDER BY converted_at DESC, id_digest DESC LIMIT " + (limit + 1);
        List<StoredConversion> found = serversOf(scope).stream()
                .flatMap(server -> server.jdbc().query(select, (row, n) -> read(row), where.arguments()).stream())
                .sorted(NEWEST_FIRST)
                .toList();
        return new Keyset(null, limit).page(found, last -> last.time().toEpochMilli() + "-" + last.digest());
    }

    /**
     * Adds up by variant. A click with several conversions counts as converted once, and so does each conversion that has no click.
     *
     * @param rowOf names the sum that a variant goes into; it is given the empty string for no variant
     */
    public Map<String, ConversionTotals> sum(ClickScope scope, ClickFilter filter, UnaryOperator<String> rowOf) {
        Where where = where(scope, filter);
        // By a digest, since MySQL groups long text by its beginning. One statement, so that the two halves agree.
        String grouped = from(scope) + where.sql() + " GROUP BY MD5(variant)";
        String select = "SELECT MIN(variant), COUNT(DISTINCT COALESCE(click_id, id_digest)), 0, NULL, NULL" + grouped
                + " UNION ALL SELECT MIN(variant), 0, COUNT(*), currency, SUM(amount)" + grouped + ", currency";
        Object[] arguments = Stream.of(where.arguments(), where.arguments())
                .flatMap(Stream::of)
                .toArray();
        Map<String, ConversionTotals> sums = new HashMap<>();
        for (Server server : serversOf(scope)) {
            server.jdbc()
                    .query(
                            select,
                            row -> {
                                sums.merge(
                                        rowOf.apply(row.getString(1)),
                                        ConversionTotals.of(
                                                row.getLong(2), row.getLong(3), row.getString(4), row.getBigDecimal(5)),
                                        ConversionTotals::plus);
                            },
                            arguments);
        }
        return sums;
    }

    /** Leaves a link's conversions their time, name and amount, and takes the person out of the rest. */
    public void eraseOfLink(LinkKey link, ValueRenaming renaming) {
        JdbcTemplate jdbc = servers.of(link.shard()).jdbc();
        String code = link.code().value();
        jdbc.update("UPDATE conversion SET sent_id = NULL WHERE domain_id = ? AND code = ?", link.domainId(), code);
        renaming.values()
                .forEach((dimension, values) -> values.forEach(value -> jdbc.update(
                        "UPDATE conversion SET " + dimension.column() + " = ? WHERE domain_id = ? AND code = ? AND "
                                + dimension.column() + " = ?",
                        ErasedId.PLACEHOLDER,
                        link.domainId(),
                        code,
                        value)));
    }

    public void rename(StoredConversion conversion, @Nullable String sentId, String name) {
        LinkKey link = conversion.link();
        servers.of(link.shard())
                .jdbc()
                .update(
                        "UPDATE conversion SET sent_id = ?, name = ? WHERE domain_id = ? AND code = ? AND id_digest = UNHEX(?)",
                        sentId,
                        name,
                        link.domainId(),
                        link.code().value(),
                        conversion.digest());
    }

    private List<Server> serversOf(ClickScope scope) {
        if (scope.link() != null) {
            return List.of(servers.of(scope.link().shard()));
        }
        return scope.shards().isEmpty() ? List.of() : servers.all();
    }

    private static String from(ClickScope scope) {
        return " FROM conversion FORCE INDEX (" + (scope.link() == null ? "by_time" : "PRIMARY") + ") WHERE ";
    }

    private static Where where(ClickScope scope, ClickFilter filter) {
        LinkKey link = scope.link();
        Where where = link == null
                ? new Where().add("workspace_id = ?", scope.workspaceId())
                : new Where()
                        .add(
                                "domain_id = ? AND code = ?",
                                link.domainId(),
                                link.code().value());
        where.add(
                        "converted_at >= ? AND converted_at < ?",
                        filter.from().toEpochMilli(),
                        filter.to().toEpochMilli())
                .ifGiven("import_id = ?", scope.importId())
                .ifGiven("domain_id = ?", scope.domainId())
                .ifGiven(
                        "JSON_CONTAINS(tags, ?)",
                        scope.tag() == null ? null : Json.MAPPER.writeValueAsString(scope.tag()));
        Set<Long> groups = scope.groupIds();
        if (groups != null && !groups.isEmpty()) {
            where.add("group_id IN (" + Sql.placeholders(groups.size()) + ")", groups.toArray());
        }
        filter.values()
                .rules()
                .forEach(rule -> where.add(rule.sql(), rule.storedValues().toArray()));
        return where;
    }

    private static List<@Nullable Object> valuesOf(Link link, @Nullable ParsedClick click) {
        List<String> tags = click == null ? link.options().tags() : click.tags();
        List<@Nullable Object> values = new ArrayList<>();
        values.add(click == null ? null : click.id());
        values.add(click == null ? link.options().groupId() : click.group());
        values.add(tags.isEmpty() ? null : Json.MAPPER.writeValueAsString(tags));
        for (Dimension dimension : Dimension.ALL) {
            String value = click == null ? "" : click.visit().value(dimension);
            values.add(
                    dimension.equals(Dimension.VARIANT) || value.codePointCount(0, value.length()) <= MAX_VALUE
                            ? value
                            : value.substring(0, value.offsetByCodePoints(0, MAX_VALUE)));
        }
        return values;
    }

    private static Object[] key(LinkKey link, String digest) {
        return new Object[] {
            link.domainId(), link.code().value(), HexFormat.of().parseHex(digest)
        };
    }

    private static StoredConversion read(ResultSet row) throws SQLException {
        BigDecimal amount = row.getBigDecimal("amount");
        byte[] clickId = row.getBytes("click_id");
        return new StoredConversion(
                Sql.key(row),
                HexFormat.of().formatHex(row.getBytes("id_digest")),
                row.getString("sent_id"),
                row.getString("name"),
                amount == null ? null : Revenue.of(row.getString("currency"), amount),
                Instant.ofEpochMilli(row.getLong("converted_at")),
                clickId == null ? null : ClickIds.format(clickId),
                row.getString("variant"));
    }
}
