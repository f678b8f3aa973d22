package io.linkshard.create.platform.openapi;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.linkshard.common.Json;
import io.linkshard.create.platform.problem.Problem;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ValueConstants;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The OpenAPI 3.1 description of the routes that Spring has mapped, so that none can be left out. springdoc would add to
 * every start, and could not see the bodies that controllers read field by field.
 */
final class Description {
    private static final String JSON = MediaType.APPLICATION_JSON_VALUE;
    private static final String HEAD = """
            {
              "openapi": "3.1.0",
              "info": {
                "title": "Linkshard",
                "version": "1",
                "description": "A key belongs to one workspace. Times are ISO 8601, with any offset going in and UTC coming out. PATCH takes a JSON merge patch, in which null clears a field. An unknown field is an error."
              },
              "security": [{"bearer": []}, {"header": []}],
              "tags": [
                {"name": "links"}, {"name": "bulk-edits"}, {"name": "groups"}, {"name": "imports"}, {"name": "exports"},
                {"name": "stats"}, {"name": "workspace"}, {"name": "account"}, {"name": "administration"}
              ],
              "paths": {},
              "components": {
                "securitySchemes": {
                  "bearer": {"type": "http", "scheme": "bearer"},
                  "header": {"type": "apiKey", "in": "header", "name": "X-Api-Key"}
                },
                "responses": {"Problem": {"description": "An RFC 9457 problem document"}}
              }
            }""";
    private static final Map<String, String> COMMON_PARAMETERS = Map.of(
            "cursor", "The nextCursor of the page before",
            "limit", "Items a page: 100 by default, 500 at most",
            "domain", "The short domain's host, if it is not the default one",
            "If-Match", "The ETag or version that the change was worked out from",
            "Idempotency-Key", "Your own name for this request; a retry with it gets the first answer");

    private final Schemas schemas = new Schemas();

    private Description() {}

    static ObjectNode of(Map<RequestMappingInfo, HandlerMethod> mappings) {
        SortedMap<String, SortedMap<String, Method>> routes = new TreeMap<>();
        mappings.forEach((mapping, handler) -> mapping.getPatternValues().stream()
                .filter(path -> path.startsWith("/api/v1/") || path.equals("/create"))
                .forEach(path -> mapping.getMethodsCondition()
                        .getMethods()
                        .forEach(verb -> routes.computeIfAbsent(path, absent -> new TreeMap<>())
                                .merge(
                                        verb.name().toLowerCase(Locale.ROOT),
                                        handler.getMethod(),
                                        (one, other) -> one.isAnnotationPresent(Doc.class) ? one : other))));
        return new Description().describe(routes);
    }

    private ObjectNode describe(SortedMap<String, SortedMap<String, Method>> routes) {
        ObjectNode root = (ObjectNode) Json.MAPPER.readTree(HEAD);
        content(
                root.withObject("/components/responses/Problem"),
                MediaType.APPLICATION_PROBLEM_JSON_VALUE,
                schema(Problem.class));
        routes.forEach((path, verbs) -> verbs.forEach((verb, method) -> operation(
                root.withObjectProperty("paths").withObjectProperty(path).putObject(verb), verb, path, method)));
        root.withObject("/components/schemas").setAll(schemas.components());
        return root;
    }

    private void operation(ObjectNode operation, String verb, String path, Method method) {
        List<String> segments = List.of(path.replaceFirst("^/(api/v1/)?", "").split("/"));
        operation.putArray("tags").add(tag(segments));
        operation.put(
                "operationId",
                verb
                        + segments.stream()
                                .flatMap(segment ->
                                        Stream.of(segment.replace("{", "by-").split("\\W+")))
                                .map(StringUtils::capitalize)
                                .collect(Collectors.joining()));
        Stream.of(method.getParameters()).forEach(parameter -> parameter(operation, parameter));
        Doc doc = method.getAnnotation(Doc.class);
        if (doc == null) {
            return;
        }
        operation.put("summary", doc.value());
        if (doc.open()) {
            operation.putArray("security");
        }
        if (doc.query() != void.class) {
            for (RecordComponent field : doc.query().getRecordComponents()) {
                var renamed = field.getAccessor().getAnnotation(JsonProperty.class);
                parameter(
                        operation,
                        "query",
                        renamed == null ? field.getName() : renamed.value(),
                        !Schemas.optional(field),
                        field.getType(),
                        field.getAnnotation(About.class));
            }
        }
        request(operation, doc);
        responses(operation.putObject("responses"), doc, method);
    }

    private static String tag(List<String> segments) {
        return switch (segments.get(0)) {
            case "admin" -> "administration";
            case "create", "batch" -> "links";
            case "domains", "keys", "members", "usage" -> "workspace";
            case "me", "register", "sign-in" -> "account";
            default -> segments.get(0);
        };
    }

    private void parameter(ObjectNode operation, Parameter parameter) {
        PathVariable path = parameter.getAnnotation(PathVariable.class);
        RequestParam query = parameter.getAnnotation(RequestParam.class);
        RequestHeader header = parameter.getAnnotation(RequestHeader.class);
        About about = parameter.getAnnotation(About.class);
        boolean required = !parameter.getAnnotatedType().isAnnotationPresent(Nullable.class);
        if (path != null) {
            parameter(operation, "path", name(path.value() + path.name(), parameter), true, parameter.getType(), about);
        } else if (query != null) {
            boolean defaulted = !query.defaultValue().equals(ValueConstants.DEFAULT_NONE);
            parameter(
                    operation,
                    "query",
                    name(query.value() + query.name(), parameter),
                    required && query.required() && !defaulted,
                    parameter.getType(),
                    about);
        } else if (header != null) {
            parameter(
                    operation,
                    "header",
                    name(header.value() + header.name(), parameter),
                    required && header.required(),
                    parameter.getType(),
                    about);
        }
    }

    private static String name(String given, Parameter parameter) {
        return given.isEmpty() ? parameter.getName() : given;
    }

    private void parameter(
            ObjectNode operation, String in, String name, boolean required, Class<?> type, @Nullable About about) {
        ObjectNode parameter = operation
                .withArrayProperty("parameters")
                .addObject()
                .put("name", name)
                .put("in", in);
        if (required) {
            parameter.put("required", true);
        }
        ObjectNode schema = Schemas.explain(schema(type), about);
        JsonNode own = schema.remove("description");
        String description = own != null ? own.asString() : COMMON_PARAMETERS.get(name);
        if (description != null) {
            parameter.put("description", description);
        }
        parameter.set("schema", schema);
    }

    private void request(ObjectNode operation, Doc doc) {
        if (doc.body() == void.class && doc.consumes().length == 0) {
            return;
        }
        ObjectNode body = operation.putObject("requestBody").put("required", true);
        for (String type : doc.consumes().length == 0 ? new String[] {JSON} : doc.consumes()) {
            boolean hasFields = doc.body() != void.class && (type.endsWith("json") || type.contains("form-"));
            ObjectNode schema = schema(hasFields ? doc.body() : byte[].class);
            if (!hasFields && type.equals(MediaType.MULTIPART_FORM_DATA_VALUE)) {
                schema = schema.objectNode()
                        .put("type", "object")
                        .set("properties", schema.objectNode().set("file", schema));
            }
            ObjectNode media = content(body, type, schema);
            if (hasFields) {
                example(media, doc.body());
            }
        }
    }

    /** Of the fields that have one. Left to itself, the page would fill every optional field with nonsense. */
    private void example(ObjectNode media, Class<?> body) {
        ObjectNode example = media.putObject("example");
        for (RecordComponent field : body.getRecordComponents()) {
            JsonNode examples = Schemas.explain(
                            schemas.of(ResolvableType.forType(field.getGenericType())),
                            field.getAnnotation(About.class))
                    .get("examples");
            if (examples != null) {
                example.set(field.getName(), examples.get(0));
            }
        }
    }

    private void responses(ObjectNode responses, Doc doc, Method method) {
        ResolvableType answer = doc.answer() != void.class
                ? ResolvableType.forClass(doc.answer())
                : ResolvableType.forMethodReturnType(method);
        if (answer.toClass() == ResponseEntity.class) {
            answer = answer.getGeneric(0);
        }
        for (int status : doc.status()) {
            ObjectNode response = responses
                    .putObject(Integer.toString(status))
                    .put("description", HttpStatus.valueOf(status).getReasonPhrase());
            if (status != HttpStatus.NO_CONTENT.value()) {
                for (String type : doc.produces().length == 0 ? new String[] {JSON} : doc.produces()) {
                    content(
                            response,
                            type,
                            type.equals(JSON)
                                    ? schemas.of(answer)
                                    : schema(type.startsWith("text/") ? String.class : byte[].class));
                }
            }
        }
        responses.putObject("default").put("$ref", "#/components/responses/Problem");
    }

    private ObjectNode schema(Class<?> type) {
        return schemas.of(ResolvableType.forClass(type));
    }

    private static ObjectNode content(ObjectNode holder, String mediaType, ObjectNode schema) {
        return holder.withObjectProperty("content").putObject(mediaType).set("schema", schema);
    }
}
