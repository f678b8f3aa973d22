package io.linkshard.create.yourls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.limit.FairShares;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.create.CreateResult;
import io.linkshard.create.link.create.LinkCreator;
import io.linkshard.create.link.input.LinkInput;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.search.CampaignReport;
import io.linkshard.create.link.search.LinkCounter;
import io.linkshard.create.link.search.LinkFilter;
import io.linkshard.create.link.search.LinkOrder;
import io.linkshard.create.link.search.OffsetSearch;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.link.view.LinkView;
import io.linkshard.create.link.view.LinkViews;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import java.net.URLDecoder;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** What each {@code action} does. A link's clicks include those that it brought along. */
@Component
@InRole(ServiceRole.API)
final class YourlsActions {
    /** The release of YOURLS whose answers these follow. Clients choose their requests by it. */
    private static final String VERSION = "1.10";

    private static final String NO_SIMPLE_FORM = "Need either XML or JSON format for stats";
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss").withZone(ZoneOffset.UTC);
    private static final Pattern SHORT_URL = Pattern.compile("(?i)(https?://[^/?#]+)/([^?#]*).*");

    private final LinkRequests requests;
    private final LinkCreator creator;
    private final LinkReader reader;
    private final LinkViews views;
    private final OffsetSearch search;
    private final LinkCounter counter;
    private final FairShares shares;

    YourlsActions(
            LinkRequests requests,
            LinkCreator creator,
            LinkReader reader,
            LinkViews views,
            OffsetSearch search,
            LinkCounter counter,
            FairShares shares) {
        this.shares = shares;
        this.requests = requests;
        this.creator = creator;
        this.reader = reader;
        this.views = views;
        this.search = search;
        this.counter = counter;
    }

    YourlsAnswer run(Caller caller, YourlsParameters parameters) {
        ObjectNode answer = Json.MAPPER.createObjectNode();
        return switch (requireNonNullElse(parameters.get("action"), "")) {
            case "shorturl" -> shorten(caller, parameters);
            case "expand" -> expand(find(caller, parameters));
            case "url-stats" ->
                YourlsAnswer.success(answer.set("link", describe(find(caller, parameters))), NO_SIMPLE_FORM);
            case "stats" -> asQuery(caller, () -> stats(caller, parameters));
            case "db-stats" ->
                asQuery(caller, () -> YourlsAnswer.success(answer.set("db-stats", totals(caller)), NO_SIMPLE_FORM));
            case "version" ->
                YourlsAnswer.success(answer.put("version", VERSION).put("server", "Linkshard"), VERSION);
            default ->
                throw ApiException.invalid(
                        "action", Message.of("input.one-of", "shorturl, expand, url-stats, stats, db-stats, version"));
        };
    }

    private YourlsAnswer asQuery(Caller caller, Supplier<YourlsAnswer> query) {
        try (var permit = shares.queries.acquire(caller.workspaceId())) {
            return query.get();
        }
    }

    private YourlsAnswer shorten(Caller caller, YourlsParameters parameters) {
        Origin origin = Origin.of(caller.require(Role.EDITOR), "api");
        ObjectNode body = Json.MAPPER
                .createObjectNode()
                .put("url", parameters.get("url"))
                .put("code", parameters.get("keyword"))
                .put("title", parameters.get("title"))
                .put("domain", parameters.get("domain"));
        CreateResult.Done done =
                creator.create(requests.newLink(caller.workspaceId(), origin, Input.ofJson(body, LinkInput.class)));
        LinkView link = views.of(done);
        ObjectNode answer = Json.MAPPER.createObjectNode().put("status", "success");
        answer.putObject("url")
                .put("keyword", link.code())
                .put("url", link.url())
                .put("title", title(link))
                .put("date", TIME.format(link.createdAt()))
                .put("ip", network(link));
        boolean isNew = done.how() == CreateResult.How.CREATED;
        answer.put("message", link.url() + (isNew ? " added to database" : " already exists in database"))
                .put("title", title(link))
                .put("shorturl", link.shortUrl());
        return YourlsAnswer.success(answer, link.shortUrl());
    }

    private static YourlsAnswer expand(LinkView link) {
        return YourlsAnswer.success(
                Json.MAPPER
                        .createObjectNode()
                        .put("keyword", link.code())
                        .put("shorturl", link.shortUrl())
                        .put("longurl", link.url())
                        .put("title", title(link)),
                link.url());
    }

    private YourlsAnswer stats(Caller caller, YourlsParameters parameters) {
        LinkOrder order = switch (requireNonNullElse(parameters.get("filter"), "top")) {
            case "top" -> new LinkOrder(LinkOrder.Sort.CLICKS, false);
            case "bottom" -> new LinkOrder(LinkOrder.Sort.CLICKS, true);
            case "last" -> LinkOrder.NEWEST_FIRST;
            default -> throw ApiException.invalid("filter", Message.of("input.one-of", "top, bottom, last"));
        };
        List<LinkView> links = views.of(search.slice(
                LinkFilter.all(caller.workspaceId()), order, parameters.count("start"), parameters.count("limit")));
        ObjectNode answer = Json.MAPPER.createObjectNode();
        for (int i = 0; i < links.size(); i++) {
            answer.withObjectProperty("links").set("link_" + (i + 1), describe(links.get(i)));
        }
        return YourlsAnswer.success(answer.set("stats", totals(caller)), NO_SIMPLE_FORM);
    }

    private ObjectNode totals(Caller caller) {
        CampaignReport all = counter.report(LinkFilter.all(caller.workspaceId()), null);
        return Json.MAPPER.createObjectNode().put("total_links", all.links()).put("total_clicks", all.clicks());
    }

    /** By a keyword, or by a whole short URL. */
    private LinkView find(Caller caller, YourlsParameters parameters) {
        String given = parameters.require("shorturl").strip();
        Matcher url = SHORT_URL.matcher(given);
        LinkKey key = url.matches()
                ? requests.key(decode(url.group(2)), url.group(1))
                : requests.key(given, parameters.get("domain"));
        return views.of(reader.require(caller, key));
    }

    private static String decode(String path) {
        try {
            return URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            return path; // No link has such a code, which is what the caller is told.
        }
    }

    private static ObjectNode describe(LinkView link) {
        return Json.MAPPER
                .createObjectNode()
                .put("shorturl", link.shortUrl())
                .put("url", link.url())
                .put("title", title(link))
                .put("timestamp", TIME.format(link.createdAt()))
                .put("ip", network(link))
                .put("clicks", link.clicks() + link.importedClicks());
    }

    private static String title(LinkView link) {
        return requireNonNullElse(link.title(), "");
    }

    private static String network(LinkView link) {
        return requireNonNullElse(link.createdBy().address(), "");
    }
}
