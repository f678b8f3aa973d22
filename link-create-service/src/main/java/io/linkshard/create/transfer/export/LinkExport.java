package io.linkshard.create.transfer.export;

import io.linkshard.common.Json;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.search.LinkFilter;
import io.linkshard.create.link.search.LinkSearch;
import io.linkshard.create.link.view.LinkView;
import io.linkshard.create.link.view.LinkViews;
import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.transfer.imports.Field;
import io.linkshard.create.transfer.imports.TagCell;
import jakarta.servlet.http.HttpServletResponse;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Streams the links that match a filter. The headings are the import's own names for its fields. */
@Component
public final class LinkExport {
    private static final List<Column> COLUMNS = List.of(
            view(Field.SHORT_URL, LinkView::shortUrl),
            view(Field.URL, LinkView::url),
            view(Field.CODE, LinkView::code),
            view(Field.DOMAIN, LinkView::domain),
            view(Field.TITLE, LinkView::title),
            view(Field.GROUP, LinkView::group),
            view(Field.TAGS, link -> TagCell.write(link.tags())),
            view(Field.EXTERNAL_ID, LinkView::externalId),
            view(Field.STATUS, LinkView::status),
            view(Field.CLICKS, LinkView::clicks),
            new Column("botClicks", entry -> entry.view().botClicks()),
            view(Field.IMPORTED_CLICKS, LinkView::importedClicks),
            new Column("firstClickAt", entry -> entry.view().firstClickAt()),
            new Column("lastClickAt", entry -> entry.view().lastClickAt()),
            view(Field.CREATED_AT, LinkView::createdAt),
            new Column("updatedAt", entry -> entry.view().updatedAt()),
            view(Field.ENABLED, LinkView::enabled),
            view(Field.STARTS_AT, LinkView::startsAt),
            view(Field.EXPIRES_AT, LinkView::expiresAt),
            view(Field.FALLBACK_URL, LinkView::fallbackUrl),
            view(Field.REDIRECT_STATUS, LinkView::redirectStatus),
            view(Field.FORWARD_QUERY, LinkView::forwardQuery),
            view(Field.MAX_CLICKS, LinkView::maxClicks),
            new Column(Field.USED_CLICKS.key(), entry -> entry.view().maxClicks() == null ? null : entry.usedClicks()),
            view(Field.HAS_PASSWORD, LinkView::hasPassword),
            new Column(Field.PASSWORD_HASH.key(), Entry::passwordHash),
            view(Field.CONFIRM, LinkView::confirm),
            view(Field.RULES, link -> json(link.rules())),
            view(Field.VARIANTS, link -> json(link.variants())));

    private final LinkSearch search;
    private final LinkViews views;

    private record Entry(
            LinkView view, long usedClicks, @Nullable String passwordHash) {}

    private interface Cell<T> {
        @Nullable
        Object of(T source);
    }

    private record Column(String heading, Cell<Entry> cell) {}

    LinkExport(LinkSearch search, LinkViews views) {
        this.search = search;
        this.views = views;
    }

    /** A viewer gets no password hashes, so an import of their file refuses those links. */
    public void send(Caller caller, LinkFilter filter, HttpServletResponse response) {
        boolean withHashes = caller.role().compareTo(Role.EDITOR) >= 0;
        CsvWriter csv = CsvWriter.download(response, "links.csv");
        csv.row(COLUMNS.stream().map(Column::heading).toList());
        search.walk(filter, links -> {
            List<LinkView> shown = views.of(links);
            for (int i = 0; i < links.size(); i++) {
                Link link = links.get(i);
                Entry entry = new Entry(
                        shown.get(i),
                        link.granted(),
                        withHashes ? link.options().passwordHash() : null);
                List<@Nullable Object> cells = new ArrayList<>();
                COLUMNS.forEach(column -> cells.add(column.cell().of(entry)));
                csv.row(cells);
            }
        });
        csv.finish();
    }

    private static Column view(Field field, Cell<LinkView> cell) {
        return new Column(field.key(), entry -> cell.of(entry.view()));
    }

    private static String json(List<?> items) {
        return items.isEmpty() ? "" : Json.MAPPER.writeValueAsString(items);
    }
}
