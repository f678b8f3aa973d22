package io.linkshard.create.platform.openapi;

import io.linkshard.create.platform.problem.Problem;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.PathItem;
import io.swagger.v3.oas.models.Paths;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.oas.models.responses.ApiResponse;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springdoc.core.customizers.GlobalOpenApiCustomizer;
import org.springframework.context.annotation.Lazy;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;

/** What holds for every route, and so is written on none: its tag and id, its errors and its common parameters. */
@Lazy
@Component
class RouteConventions implements GlobalOpenApiCustomizer {
    private static final Map<String, String> COMMON_PARAMETERS = Map.of(
            "cursor", "The nextCursor of the page before",
            "limit", "Items a page: 100 by default, 500 at most",
            "domain", "The short domain's host, if it is not the default one",
            "If-Match", "The ETag or version that the change was worked out from",
            "Idempotency-Key", "Your own name for this request; a retry with it gets the first answer");

    private final RecordSchemas schemas;

    RouteConventions(RecordSchemas schemas) {
        this.schemas = schemas;
    }

    @Override
    public void customise(OpenAPI api) {
        MediaType problem = new MediaType().schema(InputOperations.schemaOf(Problem.class, api.getComponents()));
        api.getComponents()
                .addResponses(
                        "Problem",
                        new ApiResponse()
                                .description("An RFC 9457 problem document")
                                .content(new Content().addMediaType("application/problem+json", problem)));
        api.getPaths()
                .forEach((path, item) ->
                        item.readOperationsMap().forEach((verb, operation) -> describe(operation, verb, path)));

        NamedEnums.apply(api, schemas.enumNames());
        // Sorted, so that the committed file changes only where the API does.
        Paths sorted = new Paths();
        sorted.putAll(new TreeMap<>(api.getPaths()));
        api.paths(sorted)
                .getComponents()
                .schemas(new TreeMap<>(api.getComponents().getSchemas()));
    }

    private static void describe(Operation operation, PathItem.HttpMethod verb, String path) {
        List<String> segments = List.of(path.replaceFirst("^/(api/v1/)?", "").split("/"));
        operation.tags(List.of(tag(segments.get(0))));
        operation.operationId(verb.name().toLowerCase(Locale.ROOT)
                + segments.stream()
                        .flatMap(
                                segment -> Stream.of(segment.replace("{", "by-").split("\\W+")))
                        .map(StringUtils::capitalize)
                        .collect(Collectors.joining()));
        if (operation.getParameters() != null) {
            operation.getParameters().forEach(RouteConventions::describe);
        }
        operation
                .getResponses()
                .forEach((status, response) -> response.description(
                        HttpStatus.valueOf(Integer.parseInt(status)).getReasonPhrase()));
        operation.getResponses().addApiResponse("default", new ApiResponse().$ref("Problem"));
    }

    private static void describe(Parameter parameter) {
        if (parameter.getDescription() == null) {
            parameter.description(COMMON_PARAMETERS.get(parameter.getName()));
        }
        if (!Boolean.TRUE.equals(parameter.getRequired())) {
            parameter.required(null);
        }
        // A parameter can be left out, but has no way to spell null.
        Schema<?> schema = parameter.getSchema();
        if (schema.getTypes() != null) {
            schema.setTypes(new LinkedHashSet<>(schema.getTypes()));
            schema.getTypes().remove("null");
        }
        if (schema.getEnum() != null) {
            schema.getEnum().remove(null);
        }
    }

    private static String tag(String firstSegment) {
        return switch (firstSegment) {
            case "admin" -> "administration";
            case "create", "batch", "trash" -> "links";
            case "domains", "invitations", "keys", "members", "usage" -> "workspace";
            case "me", "register", "sign-in" -> "account";
            case "shares" -> "stats";
            default -> firstSegment;
        };
    }
}
