package io.linkshard.create.link.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.account.Caller;
import io.linkshard.create.link.RevisionView;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.qr.QrCode;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.link.store.RevisionViews;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.shortdomain.Domains;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** What can be had of a link besides itself. */
@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1/links/{code}")
class LinkDetailsController {
    private final LinkRequests requests;
    private final LinkReader reader;
    private final RevisionViews changes;
    private final Domains domains;

    LinkDetailsController(LinkRequests requests, LinkReader reader, RevisionViews changes, Domains domains) {
        this.requests = requests;
        this.reader = reader;
        this.changes = changes;
        this.domains = domains;
    }

    @GetMapping("/changes")
    @Operation(summary = "List a link's edits, newest first")
    Page<RevisionView> changes(
            Caller caller,
            @PathVariable String code,
            @RequestParam @Nullable String domain,
            @RequestParam @Nullable String cursor,
            @RequestParam @Nullable Integer limit) {
        return changes.page(reader.require(caller, requests.key(code, domain)), cursor, Page.limit(limit));
    }

    @GetMapping("/qr")
    @Operation(summary = "Get a link's QR code")
    @ApiResponse(
            responseCode = "200",
            content = {@Content(mediaType = MediaType.IMAGE_PNG_VALUE), @Content(mediaType = "image/svg+xml")})
    ResponseEntity<byte[]> qr(
            Caller caller,
            @PathVariable String code,
            @RequestParam @Nullable String domain,
            @Parameter(description = "png or svg") @RequestParam(defaultValue = "png") String format,
            @Parameter(description = "In pixels, 64 to 4096; 512 by default") @RequestParam @Nullable Integer size) {
        QrCode qr = new QrCode(domains.shortUrl(
                reader.require(caller, requests.key(code, domain)).key()));
        return switch (format) {
            case "png" -> ResponseEntity.ok().contentType(MediaType.IMAGE_PNG).body(qr.png(QrCode.size(size)));
            case "svg" ->
                ResponseEntity.ok()
                        .contentType(MediaType.valueOf("image/svg+xml"))
                        .body(qr.svg(QrCode.size(size)).getBytes(UTF_8));
            default -> throw ApiException.invalid("format", Message.of("link.qr-format"));
        };
    }
}
