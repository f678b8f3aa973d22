package io.linkshard.create.link.search;

import io.linkshard.create.platform.mysql.ShardTable;
import java.util.List;
import java.util.stream.Collectors;

/** A piece of SQL with its arguments. {@code {link}}, {@code {count}} and {@code {index}} stand for a shard's tables. */
record Clause(String sql, List<Object> arguments) {
    static Clause of(String sql, Object... arguments) {
        return new Clause(sql, List.of(arguments));
    }

    static Clause all(List<Clause> clauses) {
        return clauses.isEmpty() ? of("TRUE") : join("(", " AND ", clauses, ")");
    }

    static Clause any(List<Clause> clauses) {
        return clauses.isEmpty() ? of("FALSE") : join("(", " OR ", clauses, ")");
    }

    static Clause join(String prefix, String separator, List<Clause> clauses, String suffix) {
        return new Clause(
                clauses.stream().map(Clause::sql).collect(Collectors.joining(separator, prefix, suffix)),
                clauses.stream().flatMap(clause -> clause.arguments().stream()).toList());
    }

    Clause onShard(int shard) {
        return new Clause(
                sql.replace("{link}", ShardTable.LINK.of(shard))
                        .replace("{count}", ShardTable.LINK_COUNT.of(shard))
                        .replace("{index}", ShardTable.LINK_INDEX.of(shard)),
                arguments);
    }
}
