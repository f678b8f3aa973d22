package io.linkshard.create.link.search;

import io.linkshard.common.Json;
import io.linkshard.common.entry.Directory;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.LinkStatus;
import io.linkshard.create.platform.mysql.Sql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A WHERE clause for {@code link_N AS l}, in which {@code #} stands for the shard's number. */
final class LinkQuery {
    private static final String TEXT = "LOWER(CONCAT_WS(' ', CONVERT(code USING utf8mb4) COLLATE utf8mb4_bin,"
            + " url, title, external_id, tags))";

    private final String index;
    private final List<String> clauses = new ArrayList<>();
    private final List<Object> values = new ArrayList<>();

    /** The index entries that the filter has to go through, from just past a position. */
    LinkQuery(LinkFilter filter, @Nullable ListPosition after) {
        index = filter.url() == null ? "by_time" : "by_url";
        add("workspace_id = ?", filter.workspaceId());
        if (filter.url() != null) {
            add("url_digest = ?", LinkOptions.digest(filter.url()));
        }
        if (after != null) {
            compare("<", "<", after);
        }
    }

    LinkQuery downTo(@Nullable ListPosition last) {
        if (last != null) {
            compare(">", ">=", last);
        }
        return this;
    }

    /**
     * Lets through every link that the filter accepts, and few others. What a row alone cannot tell, such as an archived
     * link's title, is left to {@link LinkFilter#accepts}.
     */
    LinkQuery matching(LinkFilter filter, long now, Directory directory) {
        add("tier < 2 AND deleted_at IS " + (filter.status() == LinkStatus.DELETED ? "NOT NULL" : "NULL"));
        if (filter.groupIds() != null) {
            add(
                    "group_id IN (" + Sql.placeholders(filter.groupIds().size()) + ")",
                    filter.groupIds().toArray());
        }
        if (filter.domainId() != null) {
            // As a sum, so that MySQL keeps to the range of time that it was given.
            add("domain_id + 0 = ?", filter.domainId());
        }
        if (filter.importId() != null) {
            add("import_id = ?", filter.importId());
        }
        if (filter.status() != null) {
            add(statusClause(filter.status(), now, directory));
        }
        if (filter.externalId() != null) {
            add("(tier = 1 OR external_id = ?)", filter.externalId());
        }
        if (filter.tag() != null) {
            add("(tier = 1 OR LOCATE(?, tags) > 0)", Json.MAPPER.writeValueAsString(filter.tag()));
        }
        for (String word : filter.words()) {
            // The tags column is JSON, which spells these two characters otherwise.
            if (!word.contains("\"") && !word.contains("\\")) {
                add("(tier = 1 OR LOCATE(LOWER(? COLLATE utf8mb4_bin), " + TEXT + ") > 0)", word);
            }
        }
        if (filter.clicked() != null) {
            add("COALESCE((SELECT clicks FROM link_count_# c WHERE c.domain_id = l.domain_id AND c.code = l.code), 0)"
                    + (filter.clicked() ? " > 0" : " = 0"));
        }
        return this;
    }

    /** For one shard. */
    String select(int shard, String ending) {
        String select = "(SELECT created_at, domain_id, code FROM link_# l FORCE INDEX (" + index + ") WHERE "
                + String.join(" AND ", clauses) + ending + ")";
        return select.replace("#", Integer.toString(shard));
    }

    List<Object> arguments() {
        return values;
    }

    private static String statusClause(LinkStatus status, long now, Directory directory) {
        return switch (status) {
            case ACTIVE ->
                "enabled AND NOT banned AND (expires_at IS NULL OR expires_at > " + now
                        + ") AND (starts_at IS NULL OR starts_at <= " + now + ")";
            case SCHEDULED -> "starts_at > " + now;
            case EXPIRED -> "expires_at <= " + now;
            case USED_UP -> "granted >= max_clicks";
            case DISABLED -> "NOT enabled";
            case BANNED ->
                directory.bannedUsers().isEmpty() && directory.blockedHosts().isEmpty() ? "banned" : "TRUE";
            case DAMAGED -> "tier = 1";
            case DELETED -> "TRUE";
        };
    }

    /** Spelt out, because MySQL makes no index range of a comparison of rows. */
    private void compare(String beyond, String lastBeyond, ListPosition position) {
        int domainId = position.key().domainId();
        add(
                "(created_at " + beyond + " ? OR (created_at = ? AND (domain_id " + beyond
                        + " ? OR (domain_id = ? AND code " + lastBeyond + " ?))))",
                position.createdAt(),
                position.createdAt(),
                domainId,
                domainId,
                position.key().code().value());
    }

    private void add(String clause, Object... arguments) {
        clauses.add(clause);
        Collections.addAll(values, arguments);
    }
}
