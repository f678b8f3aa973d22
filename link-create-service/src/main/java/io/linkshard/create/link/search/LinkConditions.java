package io.linkshard.create.link.search;

import io.linkshard.common.Json;
import io.linkshard.common.entry.Directory;
import io.linkshard.create.link.LinkStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A filter as SQL. {@link #possible} lets through every link that the filter accepts, and few others. For most links
 * that settles it. The rest are {@link #doubtful}, such as an archived link whose title is searched, and are left to
 * {@link LinkFilter#accepts}.
 */
final class LinkConditions {
    private static final Clause ARCHIVED = Clause.of("l.tier = 1");
    private static final String TEXT =
            "LOWER(CONCAT_WS(' ', CONVERT(l.code USING utf8mb4) COLLATE utf8mb4_bin, l.url, l.title, l.external_id, l.tags))";
    /** As {@link Link#status} has it, without what only the whole link can tell. */
    private static final String STATUS = """
            CASE WHEN l.banned THEN 'BANNED' WHEN NOT l.enabled THEN 'DISABLED' WHEN l.granted >= l.max_clicks THEN 'USED_UP'
            WHEN l.expires_at <= ? THEN 'EXPIRED' WHEN l.starts_at > ? THEN 'SCHEDULED' ELSE 'ACTIVE' END = ?""";
    /** With longer deny lists, every link is checked in Java. */
    private static final int MAX_DENIED_IN_SQL = 50;

    final LinkFilter filter;
    /** Whether {@code link_index_N} is complete, and has the links that the filter is after. */
    final boolean indexed;

    private final List<Clause> possible = new ArrayList<>();
    private final List<Clause> doubtful = new ArrayList<>();

    LinkConditions(LinkFilter filter, Instant now, Duration retention, Directory directory, boolean indexComplete) {
        this.filter = filter;
        indexed = indexComplete;
        long millis = now.toEpochMilli();
        require("l.workspace_id = ? AND l.tier < 2", filter.workspaceId());
        require(filter.status() == LinkStatus.DELETED ? "l.deleted_at IS NOT NULL" : "l.deleted_at IS NULL");
        require(
                "GREATEST(COALESCE(l.deleted_at, l.expires_at, ?), l.updated_at) > ?",
                millis,
                millis - retention.toMillis());
        addColumns();
        addDetails();
        addStatus(millis, directory);
        filter.words().forEach(this::addWord);
    }

    Clause possible() {
        return Clause.all(possible);
    }

    Clause doubtful() {
        return Clause.any(doubtful);
    }

    boolean readsCounts() {
        return filter.minClicks() > 0 || filter.unclickedOnly();
    }

    /** For a breakdown by something that an archived link keeps in history. */
    void doubtArchived() {
        doubtful.add(ARCHIVED);
    }

    /** Leaves out the links that SQL alone can judge. */
    void keepDoubtfulOnly() {
        possible.add(doubtful());
    }

    /** The bounds on the time of making, for the table with this alias. */
    List<Clause> created(String alias) {
        LinkFilter.Extras extras = filter.extrasOrNone();
        return Stream.concat(
                        Stream.ofNullable(extras.createdFrom())
                                .map(from -> Clause.of(alias + ".created_at >= ?", from.toEpochMilli())),
                        Stream.ofNullable(extras.createdTo())
                                .map(to -> Clause.of(alias + ".created_at < ?", to.toEpochMilli())))
                .toList();
    }

    private void addColumns() {
        possible.addAll(created("l"));
        Set<Long> groups = filter.groupIds();
        if (groups != null) {
            possible.add(Clause.any(
                    groups.stream().map(id -> Clause.of("l.group_id = ?", id)).toList()));
        }
        if (filter.domainId() != null) {
            // As a sum, so that MySQL keeps to the range that it was given.
            require("l.domain_id + 0 = ?", filter.domainId());
        }
        if (filter.importId() != null) {
            require("l.import_id = ?", filter.importId());
        }
        if (filter.minClicks() > 0) {
            require("c.clicks >= ?", filter.minClicks());
        }
        if (filter.unclickedOnly()) {
            require("COALESCE(c.clicks, 0) = 0");
        }
        Boolean converted = filter.extrasOrNone().converted();
        if (converted != null) {
            // Not EXISTS, which MySQL may turn into a join that reads every workspace's conversions.
            require("(SELECT 1 FROM conversion k WHERE k.domain_id = l.domain_id AND k.code = l.code LIMIT 1) IS "
                    + (converted ? "NOT NULL" : "NULL"));
        }
    }

    private void addDetails() {
        if (filter.url() != null) {
            unlessArchived(Clause.of("CAST(l.url AS BINARY) = ?", filter.url()));
        }
        if (filter.externalId() != null) {
            unlessArchived(Clause.of("CAST(l.external_id AS BINARY) = ?", filter.externalId()));
        }
        if (filter.tag() != null) {
            unlessArchived(Clause.of("JSON_CONTAINS(l.tags, ?)", Json.MAPPER.writeValueAsString(filter.tag())));
        }
        filter.extrasOrNone().utm().forEach((field, value) -> {
            // A value can be escaped in many ways, and SQL decodes none.
            Clause escaped = Clause.of("(LOCATE('%%', %1$s) > 0 OR LOCATE('+', %1$s) > 0)".formatted(field.column()));
            unlessArchived(Clause.any(List.of(Clause.of(field.column() + " = ?", value), escaped)));
            doubtful.add(escaped);
        });
        Breakdown without = filter.extrasOrNone().without();
        if (without != null) {
            unlessArchived(Clause.of("CAST(" + without.column() + " AS BINARY) = ''"));
        }
    }

    private void addStatus(long now, Directory directory) {
        LinkStatus status = filter.status();
        if (status == null || status == LinkStatus.DELETED) {
            return;
        }
        Clause own = Clause.of(STATUS, now, now, status.name());
        Clause denied = perhapsDenied(directory);
        possible.add(
                status == LinkStatus.DAMAGED
                        ? ARCHIVED
                        : status == LinkStatus.BANNED ? Clause.any(List.of(own, denied)) : own);
        doubtful.addAll(List.of(ARCHIVED, denied));
    }

    /** Holds for every link whose user is banned or whose host is blocked. */
    private static Clause perhapsDenied(Directory directory) {
        if (directory.bannedUsers().size() + directory.blockedHosts().size() > MAX_DENIED_IN_SQL) {
            return Clause.of("TRUE");
        }
        List<Clause> signs = new ArrayList<>();
        directory.bannedUsers().forEach(user -> signs.add(Clause.of("l.user_id = ?", user)));
        directory
                .blockedHosts()
                .forEach(host -> signs.add(
                        Clause.of("(l.tier = 1 OR LOCATE(?, LOWER(CONCAT_WS(' ', l.url, l.extras))) > 0)", host)));
        return Clause.any(signs);
    }

    private void addWord(String word) {
        doubtful.add(Clause.of("TRUE"));
        // The tags column is JSON, which spells these two characters otherwise.
        if (!word.contains("\"") && !word.contains("\\")) {
            List<Clause> places = new ArrayList<>();
            places.add(Clause.of("LOCATE(LOWER(? COLLATE utf8mb4_bin), " + TEXT + ") > 0", word));
            places.add(Clause.of("LOCATE('xn--', l.url) > 0"));
            // Nobody escapes letters and digits of ASCII, so only a word with something else can hide in escapes.
            if (!word.matches("[A-Za-z0-9]*")) {
                places.add(Clause.of("LOCATE('%', l.url) > 0"));
            }
            unlessArchived(Clause.any(places));
        }
    }

    private void unlessArchived(Clause clause) {
        possible.add(Clause.any(List.of(ARCHIVED, clause)));
        doubtful.add(ARCHIVED);
    }

    private void require(String sql, Object... arguments) {
        possible.add(Clause.of(sql, arguments));
    }
}
