package io.linkshard.create.platform.mysql;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.Shards;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;

/**
 * The tables that exist once for each shard. Bulk reads and writes bypass ShardingSphere, and get the physical name
 * here: {@code ShardTable.LINK.of(17)} is {@code link_17}, on {@code servers.of(17)}.
 */
public enum ShardTable {
    LINK,
    LINK_CHANGE,
    LINK_COUNT,
    LINK_UNDO,
    LINK_INDEX,
    /** On {@link Servers#historyOf}, which may be a server of its own. */
    LINK_HISTORY,
    CLICK,
    CLICK_TALLY;

    private final String logicalName = name().toLowerCase(Locale.ROOT);

    public String of(int shard) {
        return logicalName + "_" + Objects.checkIndex(shard, Shards.COUNT);
    }

    public String of(LinkKey key) {
        return of(key.shard());
    }

    /** One statement that reads the rows with these keys, which must all be on the server behind {@code jdbc}. */
    public <T> List<T> selectByKeys(JdbcTemplate jdbc, String columns, Collection<LinkKey> keys, RowMapper<T> mapper) {
        Map<Integer, Map<Integer, List<String>>> codes = new TreeMap<>();
        for (LinkKey key : keys) {
            codes.computeIfAbsent(key.shard(), shard -> new TreeMap<>())
                    .computeIfAbsent(key.domainId(), domain -> new ArrayList<>())
                    .add(key.code().value());
        }
        List<String> selects = new ArrayList<>();
        List<Object> args = new ArrayList<>();
        codes.forEach((shard, domains) -> domains.forEach((domain, list) -> {
            selects.add("SELECT " + columns + " FROM " + of(shard) + " WHERE domain_id = " + domain + " AND code IN ("
                    + Sql.placeholders(list.size()) + ")");
            args.addAll(list);
        }));
        return selects.isEmpty() ? List.of() : jdbc.query(String.join(" UNION ALL ", selects), mapper, args.toArray());
    }

    /** As mappers name it. */
    String logicalName() {
        return logicalName;
    }
}
