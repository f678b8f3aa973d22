package io.linkshard.create.link.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.account.Caller;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.qr.Logos;
import io.linkshard.create.link.qr.QrCodes;
import io.linkshard.create.link.qr.QrParameters;
import io.linkshard.create.link.search.FilterInput;
import io.linkshard.create.link.search.LinkFilters;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.input.FromQuery;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.net.URLEncoder;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** QR codes, and the logo in them. */
@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1")
class QrController {

    private final LinkRequests requests;
    private final LinkReader reader;
    private final LinkFilters filters;
    private final QrCodes codes;
    private final Logos logos;

    QrController(LinkRequests requests, LinkReader reader, LinkFilters filters, QrCodes codes, Logos logos) {
        this.requests = requests;
        this.reader = reader;
        this.filters = filters;
        this.codes = codes;
        this.logos = logos;
    }

    @GetMapping("/links/{code}/qr")
    @Operation(summary = "Get a link's QR code")
    @ApiResponse(
            responseCode = "200",
            content = {@Content(mediaType = MediaType.IMAGE_PNG_VALUE), @Content(mediaType = "image/svg+xml")})
    ResponseEntity<byte[]> qr(
            Caller caller,
            @PathVariable String code,
            @RequestParam @Nullable String domain,
            @FromQuery(partial = true) Input<QrParameters> style,
            HttpServletRequest request,
            HttpServletResponse response) {
        // This route was released ignoring them, so it cannot begin to refuse them.
        unknown(request, List.of("domain"))
                .forEach(name -> response.addHeader(
                        "Warning", "299 - \"Unknown parameter ignored: " + URLEncoder.encode(name, UTF_8) + "\""));
        return codes.picture(
                caller, reader.require(caller, requests.key(code, domain)).key(), style, request);
    }

    @GetMapping("/exports/qr-codes")
    @Operation(summary = "Download the QR codes of the links that match the list's filters")
    @ApiResponse(responseCode = "200", content = @Content(mediaType = "application/zip"))
    void zip(
            Caller caller,
            HttpServletRequest request,
            HttpServletResponse response,
            @FromQuery(partial = true) Input<FilterInput> filter,
            @FromQuery(partial = true) Input<QrParameters> style) {
        unknown(request, LinkFilters.NAMES).forEach(name -> filter.reject(name, Message.of("input.unknown-field")));
        codes.sendZip(caller, codes.matching(filters.of(caller.workspaceId(), filter)), style, request, response);
    }

    @PutMapping("/workspace/logo")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Set the logo for the workspace's QR codes")
    @RequestBody(
            content = {@Content(mediaType = MediaType.IMAGE_PNG_VALUE), @Content(mediaType = MediaType.IMAGE_JPEG_VALUE)
            })
    void setLogo(Caller caller, HttpServletRequest request) {
        logos.set(caller, request);
    }

    @DeleteMapping("/workspace/logo")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Remove the workspace's logo")
    void removeLogo(Caller caller) {
        logos.remove(caller);
    }

    /** The first few, cut short, so that they fit a header. */
    private static Stream<String> unknown(HttpServletRequest request, Collection<String> alsoKnown) {
        return request.getParameterMap().keySet().stream()
                .filter(name -> !QrParameters.NAMES.contains(name) && !alsoKnown.contains(name))
                .limit(5)
                .map(name -> Text.abbreviate(name, 40));
    }
}
