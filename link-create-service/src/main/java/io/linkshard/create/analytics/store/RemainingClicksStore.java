package io.linkshard.create.analytics.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.mysql.ShardTable;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;

/** Asks the click log which visitors still have clicks, after some of theirs were moved to the bots. */
final class RemainingClicksStore {
    private RemainingClicksStore() {}

    /** For the tallies of links. */
    record OfLinks(JdbcTemplate jdbc) implements TallyRemoveStore.RemainingClicks {
        @Override
        public String readFor(String subject) {
            return subject;
        }

        @Override
        public Set<Integer> visitorsAmong(Set<Integer> visitors, String subject, int quarter) {
            LinkKey link = Subjects.parseLink(subject);
            return new HashSet<>(jdbc.query(
                    "SELECT DISTINCT visitor FROM " + ShardTable.CLICK.of(link) + " FORCE INDEX (by_link)"
                            + " WHERE domain_id = ? AND code = ? AND " + clicksOf(visitors, quarter),
                    (row, n) -> row.getInt(1),
                    link.domainId(),
                    link.code().value().getBytes(UTF_8)));
        }
    }

    /** For one workspace's rollups under one home shard. Each quarter-hour is read once, for all its subjects. */
    static final class OfRollups implements TallyRemoveStore.RemainingClicks {
        private final JdbcTemplate jdbc;
        private final List<Integer> shards;
        private final int homeShard;
        private final long workspace;
        private final Set<Integer> movedVisitors;
        private final Map<Integer, Map<String, Set<Integer>>> byQuarter = new HashMap<>();

        /** @param shards all that are on the server */
        OfRollups(JdbcTemplate jdbc, List<Integer> shards, int homeShard, long workspace, List<ParsedClick> moved) {
            this.jdbc = jdbc;
            this.shards = shards;
            this.homeShard = homeShard;
            this.workspace = workspace;
            movedVisitors = moved.stream().map(click -> click.visit().visitor()).collect(Collectors.toSet());
        }

        @Override
        public String readFor(String subject) {
            return Subjects.workspace(workspace);
        }

        @Override
        public Set<Integer> visitorsAmong(Set<Integer> visitors, String subject, int quarter) {
            return byQuarter.computeIfAbsent(quarter, this::read).getOrDefault(subject, Set.of());
        }

        private Map<String, Set<Integer>> read(int quarter) {
            String condition = " WHERE workspace_id = " + workspace + " AND home_shard = " + homeShard + " AND "
                    + clicksOf(movedVisitors, quarter);
            Map<String, Set<Integer>> visitors = new HashMap<>();
            jdbc.query(
                    shards.stream()
                            .map(shard -> "SELECT DISTINCT visitor, group_id, tags FROM " + ShardTable.CLICK.of(shard)
                                    + condition)
                            .collect(Collectors.joining(" UNION ALL ")),
                    row -> {
                        String json = row.getString(3);
                        List<String> tags = json == null
                                ? List.of()
                                : List.of(requireNonNull(Json.MAPPER.readValue(json, String[].class)));
                        for (String subject : Subjects.rollups(workspace, row.getLong(2), tags)) {
                            visitors.computeIfAbsent(subject, absent -> new HashSet<>())
                                    .add(row.getInt(1));
                        }
                    });
            return visitors;
        }
    }

    /** Holds only numbers. */
    private static String clicksOf(Collection<Integer> visitors, int quarter) {
        return "id >= " + firstId(quarter) + " AND id < " + firstId(quarter + 1)
                + " AND kind = 'click' AND visitor IN ("
                + visitors.stream().map(Object::toString).collect(Collectors.joining(",")) + ")";
    }

    private static String firstId(int quarter) {
        return "x'" + ClickIds.format(ClickIds.firstAt(quarter * QuarterHours.MILLIS)) + "'";
    }
}
