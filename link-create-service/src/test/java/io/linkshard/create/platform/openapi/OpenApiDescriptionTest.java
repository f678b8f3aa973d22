package io.linkshard.create.platform.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.Json;
import io.linkshard.create.account.Caller;
import io.linkshard.create.platform.input.FromQuery;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.web.Page;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.security.SecurityRequirements;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.time.DayOfWeek;
import java.util.List;
import org.hibernate.validator.constraints.CodePointLength;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springdoc.core.configuration.SpringDocConfiguration;
import org.springdoc.core.properties.SpringDocConfigProperties;
import org.springdoc.webmvc.core.configuration.SpringDocWebMvcConfiguration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.tomcat.autoconfigure.servlet.TomcatServletWebServerAutoConfiguration;
import org.springframework.boot.webmvc.autoconfigure.DispatcherServletAutoConfiguration;
import org.springframework.boot.webmvc.autoconfigure.WebMvcAutoConfiguration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Profile;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** How a controller and its records come out in the description. */
class OpenApiDescriptionTest {
    private static JsonNode description;
    private static boolean springdocRanAtStart;

    record Part(String name) {}

    record NewThing(
            @Schema(description = "Its name", example = "Bolt") @NotNull @CodePointLength(max = 5)
            String name,

            @Range(min = 1, max = 9) @Nullable Integer count,
            @Size(max = 2) @Nullable List<String> tags,

            @Schema(example = "{\"name\": \"Nut\"}") @Nullable
            Part part,

            @Schema(implementation = Part[].class, example = "[]") @Nullable
            JsonNode later) {}

    record ThingView(
            Message note,
            @Nullable DayOfWeek day,
            DayOfWeek madeOn,
            @Nullable JsonNode anything) {}

    record ThingQuery(
            @Schema(description = "When") @Nullable DayOfWeek day) {}

    @RestController
    @Profile("things")
    @Import({
        OpenApiDescription.class,
        RecordSchemas.class,
        InputOperations.class,
        RouteConventions.class,
        LazySpringdoc.class
    })
    @ImportAutoConfiguration({
        TomcatServletWebServerAutoConfiguration.class,
        DispatcherServletAutoConfiguration.class,
        WebMvcAutoConfiguration.class,
        SpringDocConfiguration.class,
        SpringDocConfigProperties.class,
        SpringDocWebMvcConfiguration.class
    })
    static class Things {
        @PostMapping("/api/v1/things")
        @Operation(summary = "Make a thing")
        @ApiResponse(responseCode = "201")
        @SecurityRequirements
        ResponseEntity<ThingView> create(Caller caller, Input<NewThing> body) {
            return ResponseEntity.notFound().build();
        }

        @GetMapping("/api/v1/things")
        @ApiResponse(
                responseCode = "200",
                content = {@Content(mediaType = "application/json"), @Content(mediaType = "text/csv")})
        ResponseEntity<Page<ThingView>> list(
                @RequestParam @Nullable String cursor, @FromQuery Input<ThingQuery> query) {
            return ResponseEntity.notFound().build();
        }
    }

    @BeforeAll
    static void describe() throws Exception {
        try (var context = new SpringApplicationBuilder(Things.class)
                .profiles("things")
                .run("--server.port=-1", "--logging.level.root=warn")) {
            springdocRanAtStart = context.getBeanFactory().containsSingleton("modelConverterRegistrar");
            description = Json.MAPPER.readTree(
                    context.getBean(OpenApiDescription.class).json());
        }
    }

    @Test
    void springdocWaitsUntilItIsAsked() {
        assertThat(springdocRanAtStart).isFalse();
    }

    @Test
    void aRequestRecordShowsItsConstraints() {
        assertDescribes("/components/schemas/NewThing", """
        {"type": "object", "required": ["name"], "properties": {
          "name": {"type": "string", "description": "Its name", "maxLength": 5, "examples": ["Bolt"]},
          "count": {"type": ["integer", "null"], "format": "int32", "minimum": 1, "maximum": 9},
          "tags": {"type": ["array", "null"], "items": {"type": "string"}, "minItems": 0, "maxItems": 2},
          "part": {"anyOf": [{"$ref": "#/components/schemas/Part"}, {"type": "null"}], "examples": [{"name": "Nut"}]},
          "later": {"type": ["array", "null"], "items": {"$ref": "#/components/schemas/Part"}, "examples": [[]]}}}""");
    }

    @Test
    void anAnswersFieldIsRequiredUnlessItIsNullable() {
        assertDescribes("/components/schemas/Thing", """
        {"type": "object", "required": ["madeOn", "note"], "properties": {
          "note": {"type": "string"},
          "day": {"anyOf": [{"$ref": "#/components/schemas/DayOfWeek"}, {"type": "null"}]},
          "madeOn": {"$ref": "#/components/schemas/DayOfWeek"},
          "anything": {}}}""");
    }

    @Test
    void anEnumHasASchemaOfItsOwn() {
        assertDescribes("/components/schemas/DayOfWeek", """
        {"type": "string", "enum": ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]}""");
    }

    @Test
    void anInputIsTheBody() {
        assertDescribes("/paths/~1api~1v1~1things/post", """
        {"tags": ["things"], "summary": "Make a thing", "operationId": "postThings", "security": [],
         "requestBody": {"required": true, "content": {"application/json": {
           "schema": {"$ref": "#/components/schemas/NewThing"},
           "example": {"name": "Bolt", "part": {"name": "Nut"}, "later": []}}}},
         "responses": {
           "201": {"description": "Created", "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Thing"}}}},
           "default": {"$ref": "#/components/responses/Problem"}}}""");
    }

    @Test
    void anInputFromTheQueryIsAParameterForEachField() {
        assertDescribes("/paths/~1api~1v1~1things/get/parameters", """
        [{"name": "cursor", "in": "query", "description": "The nextCursor of the page before", "schema": {"type": "string"}},
         {"name": "day", "in": "query", "description": "When", "schema": {"$ref": "#/components/schemas/DayOfWeek"}}]""");
    }

    @Test
    void anAnswerCanBeJsonOrAFile() {
        assertDescribes("/paths/~1api~1v1~1things/get/responses/200/content", """
        {"application/json": {"schema": {"$ref": "#/components/schemas/ThingPage"}},
         "text/csv": {"schema": {"type": "string"}}}""");
    }

    private static void assertDescribes(String pointer, String expected) {
        assertThat(description.at(pointer)).isEqualTo(Json.MAPPER.readTree(expected));
    }
}
