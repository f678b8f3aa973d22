package io.linkshard.create.link.view;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.create.CreateResult;
import io.linkshard.create.link.group.Groups;
import io.linkshard.create.link.store.ClickTotals;
import io.linkshard.create.link.store.ConversionTotals;
import io.linkshard.create.link.store.RevisionViews;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.shortdomain.Domains;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Puts names and click totals to links. */
@Component
public final class LinkViews {
    private final Domains domains;
    private final Groups groups;
    private final Servers servers;
    private final RevisionViews changes;
    private final Clock clock;

    LinkViews(Domains domains, Groups groups, Servers servers, RevisionViews changes, Clock clock) {
        this.changes = changes;
        this.domains = domains;
        this.groups = groups;
        this.servers = servers;
        this.clock = clock;
    }

    public LinkView of(Link link) {
        return of(List.of(link)).get(0);
    }

    public LinkView of(CreateResult.Done done) {
        return ofCreations(List.of(done)).get(0);
    }

    /** A link that was made just now has no clicks to look up. */
    public List<LinkView> ofCreations(Collection<CreateResult.Done> creations) {
        List<LinkKey> older = creations.stream()
                .filter(done -> done.how() != CreateResult.How.CREATED)
                .map(done -> done.link().key())
                .toList();
        return withTotals(creations.stream().map(CreateResult.Done::link).toList(), older);
    }

    public List<LinkView> of(List<Link> links) {
        return withTotals(links, links.stream().map(Link::key).toList());
    }

    private List<LinkView> withTotals(List<Link> links, List<LinkKey> visited) {
        Map<LinkKey, ClickTotals> totals = ClickTotals.read(servers, visited);
        Map<LinkKey, ConversionTotals> conversions = ConversionTotals.read(servers, visited);
        Map<LinkKey, Origin> deletedBy = changes.deletedBy(links);
        return links.stream()
                .map(link -> of(
                        link,
                        totals.getOrDefault(link.key(), ClickTotals.NONE),
                        conversions.getOrDefault(link.key(), ConversionTotals.NONE),
                        deletedBy.get(link.key())))
                .toList();
    }

    public LinkView of(Link link, ClickTotals totals) {
        return of(
                link,
                totals,
                ConversionTotals.read(servers, List.of(link.key())).getOrDefault(link.key(), ConversionTotals.NONE),
                changes.deletedBy(List.of(link)).get(link.key()));
    }

    private LinkView of(Link link, ClickTotals totals, ConversionTotals conversions, @Nullable Origin deletedBy) {
        LinkOptions options = link.options();
        return new LinkView(
                link.key().code().value(),
                domains.byId(link.key().domainId()).host(),
                domains.shortUrl(link.key()),
                options.url(),
                link.status(clock.instant(), domains.directory()).name().toLowerCase(Locale.ROOT),
                options.title(),
                groups.nameOf(options.groupId()),
                options.tags(),
                options.externalId(),
                options.enabled(),
                options.startsAt(),
                options.expiresAt(),
                options.fallbackUrl(),
                options.redirectStatus(),
                options.forwardQuery(),
                options.maxClicks(),
                options.passwordHash() != null,
                options.confirm(),
                options.rules(),
                options.variants(),
                options.forwardPath(),
                options.preview(),
                options.clickIdParameter(),
                totals.clicks(),
                totals.botClicks(),
                link.importedClicks(),
                conversions.conversions(),
                conversions.revenue(),
                totals.firstClickAt(),
                totals.lastClickAt(),
                link.origin(),
                link.createdAt(),
                link.updatedAt(),
                link.version(),
                link.deletedAt(),
                deletedBy);
    }
}
