package io.linkshard.create.link.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.edit.LinkDeleter;
import io.linkshard.create.link.edit.LinkEditor;
import io.linkshard.create.link.edit.LinkRestorer;
import io.linkshard.create.link.edit.LinkUpserter;
import io.linkshard.create.link.idempotency.IdempotencyKeys;
import io.linkshard.create.link.input.LinkInput;
import io.linkshard.create.link.input.LinkPatch;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.link.store.RevisionViews;
import io.linkshard.create.link.view.LinkView;
import io.linkshard.create.link.view.LinkViews;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import java.net.URLEncoder;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** One link at a time. */
@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1/links")
class LinkController {
    private static final Pattern ETAG = Pattern.compile("(?:W/)?\"?([1-9]\\d{0,17})(?:\\.\\w+)?\"?");

    private final LinkRequests requests;
    private final CreateHandler handler;
    private final LinkReader reader;
    private final LinkEditor editor;
    private final LinkRestorer restorer;
    private final LinkUpserter upserter;
    private final RevisionViews changes;
    private final LinkViews views;

    private final LinkDeleter deleter;

    LinkController(
            LinkRequests requests,
            CreateHandler handler,
            LinkReader reader,
            LinkEditor editor,
            LinkRestorer restorer,
            LinkUpserter upserter,
            RevisionViews changes,
            LinkViews views,
            LinkDeleter deleter) {
        this.deleter = deleter;
        this.requests = requests;
        this.handler = handler;
        this.reader = reader;
        this.editor = editor;
        this.restorer = restorer;
        this.upserter = upserter;
        this.changes = changes;
        this.views = views;
    }

    @PostMapping
    @Operation(summary = "Make a link, or get an equal one that exists")
    @ApiResponse(responseCode = "201")
    @ApiResponse(responseCode = "200")
    ResponseEntity<LinkView> create(
            Caller caller,
            @Parameter(description = IdempotencyKeys.MEANING) @RequestHeader(IdempotencyKeys.HEADER) @Nullable
                    String idempotencyKey,
            Input<LinkInput> body) {
        ItemResult result = handler.createOne(caller.require(Role.EDITOR), "api", idempotencyKey, body);
        return located(HttpStatus.valueOf(result.status()), requireNonNull(result.link()));
    }

    @PutMapping
    @Operation(summary = "Change the link with this external id, or make it if there is none")
    @ApiResponse(responseCode = "201")
    @ApiResponse(responseCode = "200")
    ResponseEntity<LinkView> upsert(
            Caller caller,
            @Parameter(required = true) @RequestParam(defaultValue = "") String externalId,
            Input<LinkInput> body) {
        LinkUpserter.Upserted done = upserter.upsert(caller, externalId, body);
        return located(done.created() ? HttpStatus.CREATED : HttpStatus.OK, views.of(done.link()));
    }

    private ResponseEntity<LinkView> located(HttpStatus status, LinkView view) {
        LinkKey key = requests.key(view.code(), view.domain());
        String location = "/api/v1/links/" + key.code().inApiPath()
                + (key.domainId() == LinkKey.DEFAULT_DOMAIN
                        ? ""
                        : "?domain=" + URLEncoder.encode(view.domain(), UTF_8));
        return answer(status, view).header(HttpHeaders.LOCATION, location).body(view);
    }

    @GetMapping("/{code}")
    @Operation(summary = "Read a link")
    ResponseEntity<LinkView> read(Caller caller, @PathVariable String code, @RequestParam @Nullable String domain) {
        LinkView view = views.of(reader.require(caller, requests.key(code, domain)));
        return answer(HttpStatus.OK, view).body(view);
    }

    @PatchMapping("/{code}")
    @Operation(summary = "Change a link; null clears a field")
    ResponseEntity<LinkView> edit(
            Caller caller,
            @PathVariable String code,
            @RequestParam @Nullable String domain,
            @RequestHeader(HttpHeaders.IF_MATCH) @Nullable String ifMatch,
            Input<LinkPatch> body) {
        Link link = reader.require(caller.require(Role.EDITOR), requests.key(code, domain));
        UnaryOperator<Link> patch = requests.patch(caller.workspaceId(), body);
        LinkView view = views.of(
                editor.edit(link, Origin.of(caller, "api"), current -> patch.apply(requireVersion(current, ifMatch))));
        return answer(HttpStatus.OK, view).body(view);
    }

    @DeleteMapping("/{code}")
    @Operation(summary = "Move a link to the trash; its code is never used again")
    @ApiResponse(responseCode = "204")
    ResponseEntity<Void> delete(
            Caller caller,
            @PathVariable String code,
            @RequestParam @Nullable String domain,
            @RequestHeader(HttpHeaders.IF_MATCH) @Nullable String ifMatch) {
        Link link = reader.require(caller.require(Role.EDITOR), requests.key(code, domain));
        deleter.delete(caller, link, "api", current -> requireVersion(current, ifMatch));
        return ResponseEntity.noContent().build();
    }

    @PostMapping("/{code}/restore")
    @Operation(summary = "Take a link out of the trash, as it was and with its statistics")
    ResponseEntity<LinkView> restore(Caller caller, @PathVariable String code, @RequestParam @Nullable String domain) {
        LinkView view = views.of(restorer.restore(caller.require(Role.EDITOR), requests.key(code, domain), "api"));
        return answer(HttpStatus.OK, view).body(view);
    }

    /** After the dot, the tag also follows what changes without an edit, so that If-None-Match never hides a click. */
    private static ResponseEntity.BodyBuilder answer(HttpStatus status, LinkView view) {
        return ResponseEntity.status(status)
                .contentType(MediaType.APPLICATION_JSON)
                .eTag(view.version() + "." + Integer.toHexString(view.hashCode()));
    }

    private Link requireVersion(Link link, @Nullable String ifMatch) {
        if (ifMatch == null
                || Stream.of(ifMatch.split(","))
                        .map(String::strip)
                        .anyMatch(tag -> tag.equals("*") || isCurrent(link, tag))) {
            return link;
        }
        throw new ApiException(ErrorType.VERSION_MISMATCH, Message.of("link.version-mismatch", link.version()));
    }

    private boolean isCurrent(Link link, String tag) {
        Matcher version = ETAG.matcher(tag);
        return version.matches() && !changes.editedSince(link, Long.parseLong(version.group(1)));
    }
}
