package io.linkshard.create.platform.openapi;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JavaType;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.Message;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.util.Json31;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.Schema;
import jakarta.validation.constraints.NotNull;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.hibernate.validator.constraints.CodePointLength;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Tells springdoc what it cannot see in our records: a component is required unless it is {@code @Nullable}, an enum is
 * written in lower case, and a {@code Page<LinkView>} is named {@code LinkPage}.
 */
@Lazy
@Component
@Order(Ordered.HIGHEST_PRECEDENCE) // Registered first, so it runs last: after ResponseEntity is unwrapped.
@SuppressWarnings({"rawtypes", "unchecked"})
class RecordSchemas implements ModelConverter {
    private final Map<String, JavaType> typesByName = new HashMap<>();
    private final Map<List<String>, String> enumNames = new HashMap<>();

    @Override
    public @Nullable Schema resolve(AnnotatedType type, ModelConverterContext context, Iterator<ModelConverter> chain) {
        JavaType java = Json31.mapper().constructType(type.getType());
        Class<?> raw = java.getRawClass();
        if (raw == Message.class) {
            return chain.next().resolve(type.type(String.class), context, chain);
        }
        if (raw == JsonNode.class) {
            return chain.next().resolve(type.type(Object.class), context, chain);
        }
        if (raw == ObjectNode.class) {
            return new JsonSchema().types(Set.of("object"));
        }
        if (raw.isRecord()) {
            type.name(uniqueName(java));
        }
        Schema schema = chain.next().resolve(type, context, chain);
        if (raw.isEnum() && schema != null) {
            schema.setEnum(new ArrayList<>(Text.choices(raw)));
            Class<?> outer = raw.getEnclosingClass();
            String name = (outer == null ? "" : outer.getSimpleName().replaceFirst("View$", "")) + raw.getSimpleName();
            enumNames.merge(Text.choices(raw), name, BinaryOperator.minBy(Comparator.naturalOrder()));
        }
        Schema model = raw.isRecord() ? context.getDefinedModels().get(name(java)) : null;
        if (model != null && model.getProperties() != null) {
            Stream.of(raw.getRecordComponents()).forEach(component -> describe(model, component));
        }
        return schema;
    }

    @Override
    public boolean isOpenapi31() {
        return true;
    }

    /** Of the enums met so far, by their values. */
    Map<List<String>, String> enumNames() {
        return enumNames;
    }

    private static void describe(Schema<?> model, RecordComponent component) {
        Method accessor = component.getAccessor();
        JsonProperty renamed = accessor.getAnnotation(JsonProperty.class);
        String name = renamed == null || renamed.value().isEmpty() ? component.getName() : renamed.value();
        Schema property = model.getProperties().get(name);
        if (property == null) {
            return;
        }
        CodePointLength length = accessor.getAnnotation(CodePointLength.class);
        if (length != null) {
            property.setMaxLength(length.max());
        }
        Range range = accessor.getAnnotation(Range.class);
        if (range != null) {
            property.setMinimum(BigDecimal.valueOf(range.min()));
            property.setMaximum(BigDecimal.valueOf(range.max()));
        }
        if (property.getExample() != null) {
            property.setExamples(List.of(property.getExample()));
            property.setExample(null);
            property.setExampleSetFlag(false);
        }
        if (component.getAnnotatedType().isAnnotationPresent(Nullable.class)
                && !accessor.isAnnotationPresent(NotNull.class)) {
            allowNull(property);
        } else if (!accessor.isAnnotationPresent(JsonInclude.class)
                && !component.getDeclaringRecord().isAnnotationPresent(JsonInclude.class)
                && (model.getRequired() == null || !model.getRequired().contains(name))) {
            model.addRequiredItem(name);
        }
    }

    static void allowNull(Schema property) {
        if (property.get$ref() != null) {
            property.addAnyOfItem(new JsonSchema().$ref(property.get$ref()));
            property.addAnyOfItem(new JsonSchema().types(Set.of("null")));
            property.set$ref(null);
            property.setTypes(null);
        } else if (property.getTypes() != null) {
            property.setTypes(new LinkedHashSet<>(property.getTypes()));
            property.addType("null");
        }
        if (property.getEnum() != null && !property.getEnum().contains(null)) {
            property.addEnumItemObject(null);
        }
    }

    /** springdoc would let the second of two records with one name pass for the first. */
    private String uniqueName(JavaType record) {
        String name = name(record);
        JavaType other = typesByName.putIfAbsent(name, record);
        if (other != null && !other.equals(record)) {
            throw new IllegalStateException(
                    record + " and " + other + " are both named " + name + "; give one a @Schema(name)");
        }
        return name;
    }

    private static String name(JavaType record) {
        var named = record.getRawClass().getAnnotation(io.swagger.v3.oas.annotations.media.Schema.class);
        return (record.hasGenericTypes() ? name(record.containedType(0)) : "")
                + (named == null || named.name().isEmpty()
                        ? record.getRawClass().getSimpleName().replaceFirst("View$", "")
                        : named.name());
    }
}
