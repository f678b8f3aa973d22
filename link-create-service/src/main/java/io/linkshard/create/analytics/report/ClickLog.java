package io.linkshard.create.analytics.report;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.analytics.store.ClickReader;
import io.linkshard.create.analytics.store.ClickScope;
import io.linkshard.create.analytics.store.LoggedClick;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.search.LinkFilter;
import io.linkshard.create.link.search.LinkSearch;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.shortdomain.Domains;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads single visits, newest first. No connection is held while a download waits for its reader. */
@Component
public final class ClickLog {
    private static final List<String> HEADER = Stream.concat(
                    Stream.of("shortUrl", "code", "externalId", "url"), ClickView.COLUMNS.stream())
            .toList();

    private final ClickReader reader;
    private final ReportScopes scopes;
    private final ClickedLinks clickedLinks;
    private final Domains domains;
    private final LinkSearch search;

    ClickLog(ClickReader reader, ReportScopes scopes, ClickedLinks clickedLinks, Domains domains, LinkSearch search) {
        this.reader = reader;
        this.scopes = scopes;
        this.clickedLinks = clickedLinks;
        this.domains = domains;
        this.search = search;
    }

    /** @param link one that the caller may see, from {@link LinkReader#require} */
    public Page<ClickView> page(Link link, ClickFilter filter, @Nullable String cursor, int limit) {
        Page<LoggedClick> page = reader.page(link.key(), filter, cursor, limit);
        return new Page<>(page.items().stream().map(ClickView::of).toList(), page.nextCursor());
    }

    /**
     * Writes a header and the visits of these links, link by link, and finishes the file.
     *
     * @param pages links that the caller may see, some hundreds at a time
     */
    public void writeCsv(Iterable<List<Link>> pages, ClickFilter filter, CsvWriter csv) {
        csv.row(HEADER);
        pages.forEach(links -> writeAll(links, filter, csv));
        csv.finish();
    }

    /** As {@link #writeCsv}, for every link that the list would show. */
    public void export(LinkFilter links, ClickFilter filter, CsvWriter csv) {
        csv.row(HEADER);
        search.walk(links, some -> writeAll(some, filter, csv));
        csv.finish();
    }

    /**
     * Writes the very visits that a report on this scope counts, in no order. So it has those of deleted links too, and
     * goes by the group and tags that a link had at the time.
     */
    public void export(long workspaceId, ReportScope scope, ClickFilter filter, CsvWriter csv) {
        ClickScope resolved = scopes.resolve(workspaceId, scope);
        csv.row(HEADER);
        reader.walk(resolved, filter, clicks -> {
            Map<LinkKey, ClickedLinks.Details> links = clickedLinks.find(
                    workspaceId,
                    clicks.stream().map(LoggedClick::link).distinct().toList());
            for (LoggedClick click : clicks) {
                ClickedLinks.Details link = links.get(click.link());
                write(click, link == null ? null : link.externalId(), link == null ? null : link.url(), csv);
            }
        });
        csv.finish();
    }

    /** Hands over the visits that a report on this scope counts, in no order. */
    public void forEach(long workspaceId, ReportScope scope, ClickFilter filter, Consumer<ClickView> handler) {
        reader.walk(
                scopes.resolve(workspaceId, scope),
                filter,
                clicks -> clicks.forEach(click -> handler.accept(ClickView.of(click))));
    }

    /** See {@link ClickReader#completeFrom}. */
    public @Nullable Instant completeFrom(Link link, ClickFilter filter) {
        return reader.completeFrom(ClickScope.ofLink(link.key()), filter.from(), filter.to());
    }

    /** See {@link ClickReader#completeFrom}. */
    public @Nullable Instant completeFrom(long workspaceId, ReportScope scope, ClickFilter filter) {
        return reader.completeFrom(scopes.resolve(workspaceId, scope), filter.from(), filter.to());
    }

    private void writeAll(List<Link> links, ClickFilter filter, CsvWriter csv) {
        reader.forEach(
                links,
                Link::key,
                filter,
                (link, click) ->
                        write(click, link.options().externalId(), link.options().url(), csv));
    }

    private void write(LoggedClick click, @Nullable String externalId, @Nullable String url, CsvWriter csv) {
        List<Object> cells = new ArrayList<>(List.of(
                domains.shortUrl(click.link()),
                click.link().code().value(),
                requireNonNullElse(externalId, ""),
                requireNonNullElse(url, "")));
        cells.addAll(ClickView.of(click).cells());
        csv.row(cells);
    }
}
