package io.linkshard.create.link.edit;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.Shards;
import io.linkshard.create.link.ErasedId;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.search.LinkFilter;
import io.linkshard.create.link.search.LinkSearch;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.link.store.LinkTraceStore;
import io.linkshard.create.platform.web.Page;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Takes a person out of links. The links stay, so that a message that was sent still leads somewhere, and sums hold. */
@Component
public final class LinkEraser {
    private static final Pattern SITE = Pattern.compile("(?i)https?://[^/?#@]+(?=[/?#]|$)");

    /** Campaign reports group links by these. */
    private static final Pattern CAMPAIGN_PARAMETER = Pattern.compile("(?<=[?&])utm_(?:source|medium|campaign)=[^&]*");

    /** For a destination that is the person as a whole, such as a phone number. The link is then disabled. */
    private static final String NOWHERE = "https://erased.invalid/";

    private final LinkSearch search;
    private final LinkReader reader;
    private final LinkEditor editor;
    private final LinkTraceStore traces;
    private final UpsertLockStore locks;

    LinkEraser(LinkSearch search, LinkReader reader, LinkEditor editor, LinkTraceStore traces, UpsertLockStore locks) {
        this.search = search;
        this.reader = reader;
        this.editor = editor;
        this.traces = traces;
        this.locks = locks;
    }

    /** Hands over the links that have the id, in the trash too, and those that had it. A link may come twice. */
    public void find(long workspaceId, ErasedId id, Consumer<List<LinkKey>> found) {
        LinkFilter live = LinkFilter.byExternalId(workspaceId, id.value());
        for (LinkFilter filter : List.of(live, live.inTrash())) {
            search.walk(
                    filter, links -> found.accept(links.stream().map(Link::key).toList()));
        }
        Shards.all().forEach(shard -> found.accept(traces.formerHolders(shard, workspaceId, id.value())));
        locks.deleteExpired(workspaceId);
    }

    /** Safe to repeat. A link that is past its retention is left to the lifecycle job, which erases it whole. */
    public void erase(LinkKey key, ErasedId id, Origin by) {
        reader.find(key)
                .filter(link -> reader.retained(link) && !link.damaged())
                .ifPresent(link -> traces.eraseEarlierVersions(
                        editor.editEvenIfDeleted(link, by, current -> without(id, current))));
    }

    private Link without(ErasedId id, Link link) {
        LinkOptions options = link.options();
        boolean theirs = id.value().equals(options.externalId());
        if (!theirs && !id.isNamedIn(Json.MAPPER.<JsonNode>valueToTree(options))) {
            return link;
        }
        String url = !id.occursIn(options.url()) && isShared(link) ? options.url() : siteOf(options.url(), id);
        return link.anonymized(options.with(draft -> {
            draft.externalId = theirs ? null : options.externalId();
            draft.url = url;
            draft.enabled &= !url.equals(NOWHERE);
            draft.title = null;
            draft.fallbackUrl = null;
            draft.preview = null;
            draft.rules = List.of();
            draft.variants = List.of();
        }));
    }

    /** Nobody can tell which parts of a URL came from a person's cells, unless somebody else was sent to the same. */
    private boolean isShared(Link link) {
        return search
                .page(LinkFilter.byUrl(link.workspaceId(), link.options().url()), null, Page.DEFAULT_LIMIT)
                .items()
                .stream()
                .map(other -> other.options().externalId())
                .anyMatch(other -> other != null && !other.equals(link.options().externalId()));
    }

    /** The front page of the URL's site, with the URL's campaign. */
    static String siteOf(String url, ErasedId id) {
        Matcher site = SITE.matcher(url);
        if (!site.lookingAt() || id.occursIn(site.group())) {
            return NOWHERE;
        }
        String campaign = CAMPAIGN_PARAMETER
                .matcher(url.split("#", 2)[0])
                .results()
                .map(MatchResult::group)
                .filter(pair -> !id.occursIn(pair))
                .collect(Collectors.joining("&"));
        return site.group() + (campaign.isEmpty() ? "/" : "/?" + campaign);
    }
}
