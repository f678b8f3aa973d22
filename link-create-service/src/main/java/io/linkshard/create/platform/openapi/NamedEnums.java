package io.linkshard.create.platform.openapi;

import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Gives each enum a schema of its own, so that a generated client has one type for it and not one for each use. It is done
 * last, on the whole description, since springdoc copies the schemas of parameters before any converter's models are in.
 */
@SuppressWarnings({"rawtypes", "unchecked"})
final class NamedEnums {
    private final Map<List<String>, String> names;
    private final Components components;
    private final Set<String> records;

    /** @param names of the enums, by their values */
    private NamedEnums(Map<List<String>, String> names, Components components) {
        this.names = names;
        this.components = components;
        records = Set.copyOf(components.getSchemas().keySet());
    }

    static void apply(OpenAPI api, Map<List<String>, String> names) {
        NamedEnums enums = new NamedEnums(names, api.getComponents());
        List.copyOf(api.getComponents().getSchemas().values()).forEach(enums::visit);
        api.getPaths().values().stream()
                .flatMap(path -> path.readOperations().stream())
                .flatMap(operation -> Stream.ofNullable(operation.getParameters()))
                .flatMap(List::stream)
                .forEach(parameter -> enums.visit(parameter.getSchema()));
    }

    private void visit(Schema<?> schema) {
        if (schema.getProperties() != null) {
            schema.getProperties().values().forEach(this::visit);
        }
        if (schema.getItems() != null) {
            visit(schema.getItems());
        }
        if (schema.getEnum() != null) {
            name(schema);
        }
    }

    private void name(Schema<?> use) {
        List<String> values = use.getEnum().stream()
                .filter(Objects::nonNull)
                .map(String::valueOf)
                .toList();
        String name = names.get(values);
        if (name == null) {
            return;
        }
        String unique = records.contains(name) ? name + "Value" : name;
        components.addSchemas(unique, new JsonSchema().types(Set.of("string"))._enum(new ArrayList<>(values)));
        boolean nullable = use.getEnum().size() > values.size();
        use.setEnum(null);
        use.setType(null);
        use.setTypes(null);
        use.set$ref(unique);
        if (nullable) {
            RecordSchemas.allowNull(use);
        }
    }
}
