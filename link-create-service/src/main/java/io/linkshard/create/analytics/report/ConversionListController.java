package io.linkshard.create.analytics.report;

import io.linkshard.create.account.Caller;
import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.analytics.store.ValueFilters;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.input.FromQuery;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Page;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The routes that list what a report's conversions are. */
@RestController
@InRole(ServiceRole.API)
@RequestMapping("/api/v1")
class ConversionListController {
    private static final List<String> OF_EXPORT =
            List.of("code", "domain", "group", "tag", "import", "name", "from", "to", "tz");
    private static final List<String> OF_LIST =
            Stream.concat(OF_EXPORT.stream(), Stream.of("cursor", "limit")).toList();

    private final ConversionList conversions;
    private final LinkRequests requests;
    private final LinkReader links;

    record ConversionParameters(
            @Schema(description = "Only this link's") @Nullable
            String code,

            @Nullable String name,

            @Schema(description = TimeParameters.FROM) @Nullable
            String from,

            @Schema(description = TimeParameters.TO) @Nullable
            String to,

            @Schema(description = TimeParameters.TZ) @Nullable
            String tz) {}

    ConversionListController(ConversionList conversions, LinkRequests requests, LinkReader links) {
        this.conversions = conversions;
        this.requests = requests;
        this.links = links;
    }

    @Operation(summary = "List conversions, newest first")
    @Filterable
    @GetMapping("/conversions")
    Page<ConversionView> list(
            Caller caller,
            @RequestParam @Nullable String cursor,
            @RequestParam @Nullable Integer limit,
            HttpServletRequest request,
            @FromQuery(partial = true) Input<ScopeParameters> part,
            @FromQuery(partial = true) Input<ConversionParameters> parameters) {
        ValueFilters values = AllowedParameters.checkWithFilters(request, OF_LIST);
        return conversions.page(select(caller, part.valid(), parameters.valid(), values), cursor, Page.limit(limit));
    }

    @Operation(summary = "Download conversions, newest first")
    @ApiResponse(responseCode = "200", content = @Content(mediaType = "text/csv"))
    @Filterable
    @GetMapping("/exports/conversions")
    void export(
            Caller caller,
            HttpServletRequest request,
            HttpServletResponse response,
            @FromQuery(partial = true) Input<ScopeParameters> part,
            @FromQuery(partial = true) Input<ConversionParameters> parameters) {
        ValueFilters values = AllowedParameters.checkWithFilters(request, OF_EXPORT);
        conversions.writeCsv(
                select(caller, part.valid(), parameters.valid(), values),
                CsvWriter.download(response, "conversions.csv"));
    }

    private ConversionList.Selection select(
            Caller caller, ScopeParameters part, ConversionParameters asked, ValueFilters values) {
        ClickFilter filter = new ClickParameters(asked.from(), asked.to(), asked.tz(), null, null)
                .toFilter()
                .withValues(values);
        if (asked.code() == null) {
            return conversions.ofWorkspace(caller.workspaceId(), part.toScope(), filter, asked.name());
        }
        if (part.group() != null || part.tag() != null || part.importId() != null) {
            throw ApiException.invalid("code", Message.of("conversion.code-with-scope"));
        }
        return conversions.ofLink(
                links.require(caller, requests.key(asked.code(), part.domain())), filter, asked.name());
    }
}
