package io.linkshard.create.shlink;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.Json;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.limit.FairShares;
import io.linkshard.create.account.web.QueryKeys;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.edit.LinkDeleter;
import io.linkshard.create.link.edit.LinkEditor;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.platform.input.JsonBody;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

/** Short URLs. Clients put a slug of several segments into the path as it is, so the rest of the path is parsed here. */
@RestController
@InRole(ServiceRole.API)
@RequestMapping(path = ShlinkServerController.REST + "/short-urls", produces = MediaType.APPLICATION_JSON_VALUE)
class ShlinkLinkController {
    private static final String VISITS = "/visits";

    private final ShlinkLinks links;
    private final ShlinkVisits visits;
    private final LinkRequests requests;
    private final LinkEditor editor;
    private final LinkDeleter deleter;
    private final QueryKeys keys;
    private final FairShares shares;

    ShlinkLinkController(
            ShlinkLinks links,
            ShlinkVisits visits,
            LinkRequests requests,
            LinkEditor editor,
            LinkDeleter deleter,
            QueryKeys keys,
            FairShares shares) {
        this.shares = shares;
        this.links = links;
        this.visits = visits;
        this.requests = requests;
        this.editor = editor;
        this.deleter = deleter;
        this.keys = keys;
    }

    @GetMapping
    Map<String, Object> list(Caller caller, HttpServletRequest request) {
        return Map.of("shortUrls", links.list(caller, new ShlinkQuery(request)));
    }

    @PostMapping
    ShlinkShortUrl create(Caller caller, HttpServletRequest request) {
        return links.create(caller.require(Role.EDITOR), JsonBody.read(request));
    }

    /** For tools that can only call an address. */
    @GetMapping(path = "/shorten", produces = MediaType.ALL_VALUE)
    ResponseEntity<?> shorten(HttpServletRequest request) {
        ShlinkQuery query = new ShlinkQuery(request);
        Caller caller = keys.authenticate(query.text("apiKey"), request, Message.of("shlink.key-required"));
        ObjectNode body = Json.MAPPER
                .createObjectNode()
                .put("longUrl", query.text("longUrl"))
                .put("domain", query.text("domain"));
        ShlinkShortUrl link;
        try (var permit = shares.requests.acquire(caller.workspaceId())) {
            link = links.create(caller.require(Role.EDITOR), body);
        }
        return "txt".equals(query.text("format"))
                ? ResponseEntity.ok()
                        .contentType(new MediaType(MediaType.TEXT_PLAIN, UTF_8))
                        .body(link.shortUrl())
                : ResponseEntity.ok().contentType(MediaType.APPLICATION_JSON).body(link);
    }

    @GetMapping("/{first}/{*rest}")
    Object read(Caller caller, @PathVariable String first, @PathVariable String rest, HttpServletRequest request) {
        ShlinkQuery query = new ShlinkQuery(request);
        if (rest.endsWith(VISITS)) {
            String code = first + rest.substring(0, rest.length() - VISITS.length());
            return Map.of("visits", visits.ofLink(links.find(caller, code, query.text("domain")), query));
        }
        return links.show(find(caller, first, rest, request));
    }

    @RequestMapping(
            path = "/{first}/{*rest}",
            method = {RequestMethod.PATCH, RequestMethod.PUT})
    ShlinkShortUrl edit(
            Caller caller, @PathVariable String first, @PathVariable String rest, HttpServletRequest request) {
        Link link = find(caller.require(Role.EDITOR), first, rest, request);
        UnaryOperator<Link> patch = requests.patch(caller.workspaceId(), ShlinkFields.patch(JsonBody.read(request)));
        return links.show(editor.edit(link, Origin.of(caller, "api"), patch));
    }

    @DeleteMapping("/{first}/{*rest}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(Caller caller, @PathVariable String first, @PathVariable String rest, HttpServletRequest request) {
        deleter.delete(
                caller, find(caller.require(Role.EDITOR), first, rest, request), "api", UnaryOperator.identity());
    }

    private Link find(Caller caller, String first, String rest, HttpServletRequest request) {
        if (rest.endsWith(VISITS) || rest.endsWith("/redirect-rules")) {
            throw ShlinkServerController.unsupportedRoute();
        }
        return links.find(caller, first + rest, new ShlinkQuery(request).text("domain"));
    }
}
