package io.linkshard.create.transfer.export;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.search.LinkFilter;
import io.linkshard.create.link.search.LinkSearch;
import io.linkshard.create.link.view.LinkView;
import io.linkshard.create.link.view.LinkViews;
import io.linkshard.create.platform.csv.TableWriter;
import io.linkshard.create.transfer.spreadsheet.TableFormat;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import org.springframework.stereotype.Component;

/** Streams the links that match a filter. */
@Component
public final class LinkExport {
    private final LinkSearch search;
    private final LinkViews views;

    LinkExport(LinkSearch search, LinkViews views) {
        this.search = search;
        this.views = views;
    }

    /** A viewer gets no password hashes, so an import of their file refuses those links. */
    public void send(Caller caller, LinkFilter filter, TableFormat format, HttpServletResponse response) {
        boolean withHashes = caller.role().compareTo(Role.EDITOR) >= 0;
        TableWriter table = format.download(response, "links", true);
        table.row(ExportColumns.HEADINGS);
        search.walk(filter, links -> {
            List<LinkView> shown = views.of(links);
            for (int i = 0; i < links.size(); i++) {
                Link link = links.get(i);
                table.row(ExportColumns.cells(
                        shown.get(i),
                        link.granted(),
                        withHashes ? link.options().passwordHash() : null));
            }
        });
        table.finish();
    }
}
