package io.linkshard.create.analytics.report;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.analytics.store.ClickLogStore;
import io.linkshard.create.analytics.store.LoggedClick;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.search.LinkFilter;
import io.linkshard.create.link.search.LinkSearch;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.shortdomain.Domains;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads single visits, newest first. No connection is held while a download waits for its reader. */
@Component
public final class ClickLog {
    private static final List<String> HEADER = Stream.concat(
                    Stream.of("shortUrl", "code", "externalId", "url"), ClickView.COLUMNS.stream())
            .toList();

    private final ClickLogStore store;
    private final Domains domains;
    private final LinkSearch search;

    ClickLog(ClickLogStore store, Domains domains, LinkSearch search) {
        this.store = store;
        this.domains = domains;
        this.search = search;
    }

    /** @param link one that the caller may see, from {@link LinkReader#require} */
    public Page<ClickView> page(Link link, ClickFilter filter, @Nullable String cursor, int limit) {
        Page<LoggedClick> page = store.page(link.key(), filter, cursor, limit);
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

    private void writeAll(List<Link> links, ClickFilter filter, CsvWriter csv) {
        store.forEach(links, Link::key, filter, (link, click) -> {
            List<Object> cells = new ArrayList<>(List.of(
                    domains.shortUrl(link.key()),
                    link.key().code().value(),
                    requireNonNullElse(link.options().externalId(), ""),
                    link.options().url()));
            cells.addAll(ClickView.of(click).cells());
            csv.row(cells);
        });
    }
}
