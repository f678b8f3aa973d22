package io.linkshard.create.platform.openapi;

import io.linkshard.create.platform.input.FromQuery;
import io.linkshard.create.platform.input.Input;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.SpecVersion;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.oas.models.parameters.RequestBody;
import java.lang.reflect.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.springdoc.core.customizers.GlobalOperationComponentsCustomizer;
import org.springdoc.core.utils.SpringDocAnnotationsUtils;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;

/** Describes a route's {@link Input} parameters as its body or query, and fills in the content of files. */
@Lazy
@Component
@SuppressWarnings({"rawtypes", "unchecked"})
class InputOperations implements GlobalOperationComponentsCustomizer {
    private static final String JSON = "application/json";

    InputOperations() {
        SpringDocUtils.getConfig().addRequestWrapperToIgnore(Input.class);
    }

    @Override
    public Operation customize(Operation operation, HandlerMethod handler) {
        return operation;
    }

    @Override
    public Operation customize(Operation operation, Components components, HandlerMethod handler) {
        for (MethodParameter parameter : handler.getMethodParameters()) {
            if (parameter.getParameterType() == Input.class) {
                Class<?> record = ResolvableType.forMethodParameter(parameter)
                        .getGeneric(0)
                        .toClass();
                if (parameter.hasParameterAnnotation(FromQuery.class)) {
                    addQuery(operation, record);
                } else {
                    MediaType json = new MediaType().schema(schemaOf(record, components));
                    operation.requestBody(new RequestBody().content(new Content().addMediaType(JSON, json)));
                }
            }
        }
        if (operation.getRequestBody() != null) {
            operation.getRequestBody().required(true).getContent().forEach((type, media) -> {
                if (media.getSchema() == null) {
                    media.schema(type.startsWith("multipart/") ? of("object").addProperty("file", file()) : file());
                } else if (media.getSchema().get$ref() != null) {
                    media.example(exampleOf(media.getSchema(), components));
                }
            });
        }
        operation.getResponses().forEach((status, response) -> {
            if (response.getContent() != null) {
                response.getContent().forEach((type, media) -> {
                    if (!type.equals(JSON)) {
                        media.schema(type.startsWith("text/") ? of("string") : file());
                    } else if (media.getSchema() == null) {
                        media.schema(schemaOf(handler.getMethod().getGenericReturnType(), components));
                    }
                });
            }
        });
        return operation;
    }

    private static void addQuery(Operation operation, Class<?> record) {
        Schema<?> fields = ModelConverters.getInstance(true).resolveAsResolvedSchema(new AnnotatedType(record)).schema;
        fields.getProperties().forEach((name, schema) -> {
            boolean required =
                    fields.getRequired() != null && fields.getRequired().contains(name);
            operation.addParametersItem(new Parameter()
                    .in("query")
                    .name(name)
                    .required(required)
                    .description(schema.getDescription())
                    .schema(schema.description(null)));
        });
    }

    /** Of the fields that have one. Left to itself, the page would fill every optional field with nonsense. */
    private static Map<String, Object> exampleOf(Schema<?> reference, Components components) {
        Schema<?> record =
                components.getSchemas().get(reference.get$ref().substring(Components.COMPONENTS_SCHEMAS_REF.length()));
        Map<String, Object> example = new LinkedHashMap<>();
        if (record != null) {
            record.getProperties().forEach((name, field) -> {
                if (field.getExamples() != null) {
                    example.put(name, field.getExamples().get(0));
                }
            });
        }
        return example;
    }

    static Schema<?> schemaOf(Type type, Components components) {
        return SpringDocAnnotationsUtils.extractSchema(components, type, null, null, SpecVersion.V31);
    }

    private static Schema file() {
        return of("string").format("binary");
    }

    private static Schema of(String type) {
        return new JsonSchema().types(Set.of(type));
    }
}
