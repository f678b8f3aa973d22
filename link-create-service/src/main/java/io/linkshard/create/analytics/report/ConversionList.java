package io.linkshard.create.analytics.report;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.analytics.store.ClickScope;
import io.linkshard.create.analytics.store.ConversionStore;
import io.linkshard.create.analytics.store.StoredConversion;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.Revenue;
import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.shortdomain.Domains;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Lists and exports the conversions that a report adds up. */
@Component
public final class ConversionList {
    private final ConversionStore store;
    private final ReportScopes scopes;
    private final ClickedLinks links;
    private final Domains domains;

    /** @param name null for conversions of any name */
    public record Selection(
            long workspaceId,
            ClickScope scope,
            ClickFilter filter,
            @Nullable String name) {}

    ConversionList(ConversionStore store, ReportScopes scopes, ClickedLinks links, Domains domains) {
        this.store = store;
        this.scopes = scopes;
        this.links = links;
        this.domains = domains;
    }

    /** @param link one that the caller may see */
    public Selection ofLink(Link link, ClickFilter filter, @Nullable String name) {
        return new Selection(link.workspaceId(), ClickScope.ofLink(link.key()), filter, name);
    }

    public Selection ofWorkspace(long workspaceId, ReportScope scope, ClickFilter filter, @Nullable String name) {
        return new Selection(workspaceId, scopes.resolve(workspaceId, scope), filter, name);
    }

    /** Newest first. */
    public Page<ConversionView> page(Selection selection, @Nullable String cursor, int limit) {
        Page<StoredConversion> page =
                store.page(selection.scope(), selection.filter(), selection.name(), cursor, limit);
        Map<LinkKey, ClickedLinks.Details> found = links.find(
                selection.workspaceId(),
                page.items().stream().map(StoredConversion::link).distinct().toList());
        return new Page<>(
                page.items().stream()
                        .map(stored -> view(stored, found.get(stored.link())))
                        .toList(),
                page.nextCursor());
    }

    public void writeCsv(Selection selection, CsvWriter csv) {
        csv.row("time", "id", "name", "amount", "currency", "shortUrl", "code", "externalId", "clickId", "variant");
        String cursor = null;
        do {
            Page<ConversionView> page = page(selection, cursor, Page.MAX_LIMIT);
            page.items()
                    .forEach(item -> csv.row(
                            item.time(),
                            item.id(),
                            item.name(),
                            item.amount(),
                            item.currency(),
                            item.shortUrl(),
                            item.code(),
                            item.externalId(),
                            item.clickId(),
                            item.variant()));
            cursor = page.nextCursor();
        } while (cursor != null);
        csv.finish();
    }

    private ConversionView view(StoredConversion stored, ClickedLinks.@Nullable Details link) {
        Revenue sum = stored.amount();
        return new ConversionView(
                stored.sentId(),
                stored.name(),
                sum == null ? null : sum.amount(),
                sum == null ? null : sum.currency(),
                stored.time(),
                stored.link().code().value(),
                domains.byId(stored.link().domainId()).host(),
                domains.shortUrl(stored.link()),
                link == null ? null : link.externalId(),
                stored.clickId(),
                stored.variant().isEmpty() ? null : stored.variant());
    }
}
