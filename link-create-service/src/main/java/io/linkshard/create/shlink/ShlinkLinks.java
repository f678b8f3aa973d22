package io.linkshard.create.shlink;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.ShortCode;
import io.linkshard.create.account.Caller;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.NewLink;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.create.LinkCreator;
import io.linkshard.create.link.input.LinkInput;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.search.FilterInput;
import io.linkshard.create.link.search.LinkCounter;
import io.linkshard.create.link.search.LinkFilter;
import io.linkshard.create.link.search.LinkFilters;
import io.linkshard.create.link.search.LinkOrder;
import io.linkshard.create.link.search.OffsetSearch;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.link.view.LinkViews;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.shortdomain.Domains;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Finds, makes and lists links in Shlink's terms. */
@Component
@InRole(ServiceRole.API)
final class ShlinkLinks {
    private static final int USUAL_PAGE = 10;

    private final LinkRequests requests;
    private final LinkCreator creator;
    private final LinkReader reader;
    private final LinkViews views;
    private final LinkFilters filters;
    private final OffsetSearch search;
    private final LinkCounter counter;
    private final Domains domains;

    ShlinkLinks(
            LinkRequests requests,
            LinkCreator creator,
            LinkReader reader,
            LinkViews views,
            LinkFilters filters,
            OffsetSearch search,
            LinkCounter counter,
            Domains domains) {
        this.requests = requests;
        this.creator = creator;
        this.reader = reader;
        this.views = views;
        this.filters = filters;
        this.search = search;
        this.counter = counter;
        this.domains = domains;
    }

    Link find(Caller caller, String code, @Nullable String domain) {
        try {
            return reader.require(caller, requests.key(code, host(domain)));
        } catch (ApiException e) {
            if (e.type() != ErrorType.NOT_FOUND) {
                throw e;
            }
            throw new ShlinkException(404, "short-url-not-found", "Short URL not found", e.detail())
                    .with("shortCode", code)
                    .with("domain", domain);
        }
    }

    ShlinkShortUrl show(Link link) {
        return ShlinkShortUrl.of(views.of(link), defaultHost());
    }

    ShlinkShortUrl create(Caller caller, ObjectNode body) {
        Input<LinkInput> input = ShlinkFields.newLink(body);
        NewLink request = requests.newLink(caller.workspaceId(), Origin.of(caller, "api"), input);
        try {
            return ShlinkShortUrl.of(views.of(creator.create(request)), defaultHost());
        } catch (ApiException e) {
            ShortCode slug = request.code().custom();
            if (e.type() != ErrorType.CODE_TAKEN || slug == null) {
                throw e;
            }
            return reader.find(new LinkKey(request.domainId(), slug))
                    .filter(link -> Objects.equals(input.valid().reuse(), true)
                            && link.workspaceId() == caller.workspaceId()
                            && reader.exists(link)
                            && link.options().equals(request.options()))
                    .map(this::show)
                    .orElseThrow(() -> new ShlinkException(400, "non-unique-slug", "Invalid custom slug", e.detail())
                            .with("customSlug", slug.value())
                            .with("domain", input.valid().domain()));
        }
    }

    ShlinkPage.Listing<ShlinkShortUrl> list(Caller caller, ShlinkQuery query) {
        LinkFilter filter = filter(caller, query);
        LinkOrder order = order(requireNonNullElse(query.text("orderBy"), "dateCreated-DESC"));
        ShlinkPage page = query.page(USUAL_PAGE);
        LinkCounter.Count total = counter.count(filter);
        if (!total.exact()) {
            throw new ApiException(ErrorType.INVALID_INPUT, Message.of("search.slice-too-costly"));
        }
        long count = page.count(total.links());
        List<Link> links = count == 0 ? List.of() : search.slice(filter, order, page.offset(total.links()), count);
        String defaultHost = defaultHost();
        return page.of(
                views.of(links).stream()
                        .map(link -> ShlinkShortUrl.of(link, defaultHost))
                        .toList(),
                total.links());
    }

    /** Shlink calls the default domain {@code DEFAULT}. */
    @Nullable
    String host(@Nullable String domain) {
        return "DEFAULT".equals(domain) ? defaultHost() : domain;
    }

    private String defaultHost() {
        return domains.byId(LinkKey.DEFAULT_DOMAIN).host();
    }

    private LinkFilter filter(Caller caller, ShlinkQuery query) {
        query.refuse("excludeTags", "excludeMaxVisitsReached", "excludePastValidUntil", "apiKeyName");
        List<String> tags = query.list("tags");
        if (tags.size() > 1) {
            throw ApiException.invalid("tags", Message.of("shlink.one-tag"));
        }
        ObjectNode filter = Json.MAPPER
                .createObjectNode()
                .put("q", query.text("searchTerm"))
                .put("tag", tags.isEmpty() ? null : tags.get(0))
                .put("domain", host(query.text("domain")))
                .put("createdFrom", Objects.toString(query.time("startDate"), null))
                .put("createdTo", Objects.toString(query.end(), null));
        return filters.of(caller.workspaceId(), Input.ofJson(filter, FilterInput.class));
    }

    private static LinkOrder order(String orderBy) {
        boolean ascending = !orderBy.endsWith("-DESC");
        return switch (orderBy.replaceFirst("-(ASC|DESC)$", "")) {
            case "dateCreated" -> new LinkOrder(LinkOrder.Sort.CREATED_AT, ascending);
            case "visits", "nonBotVisits" -> new LinkOrder(LinkOrder.Sort.CLICKS, ascending);
            default ->
                throw ApiException.invalid("orderBy", Message.of("input.one-of", "dateCreated, visits, nonBotVisits"));
        };
    }
}
