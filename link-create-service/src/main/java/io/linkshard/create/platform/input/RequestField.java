package io.linkshard.create.platform.input;

import com.fasterxml.jackson.annotation.JsonProperty;
import jakarta.validation.constraints.Size;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;

/** A component of a request record. */
record RequestField(
        String javaName,
        Type type,
        boolean notCleared,
        @Nullable Range range,
        @Nullable Size size) {
    private static final ClassValue<Map<String, RequestField>> BY_RECORD = new ClassValue<>() {
        @Override
        protected Map<String, RequestField> computeValue(Class<?> type) {
            Map<String, RequestField> fields = new LinkedHashMap<>();
            for (RecordComponent component : type.getRecordComponents()) {
                var accessor = component.getAccessor();
                JsonProperty renamed = accessor.getAnnotation(JsonProperty.class);
                fields.put(
                        renamed == null || renamed.value().isEmpty() ? component.getName() : renamed.value(),
                        new RequestField(
                                component.getName(),
                                component.getGenericType(),
                                accessor.isAnnotationPresent(NotCleared.class),
                                accessor.getAnnotation(Range.class),
                                accessor.getAnnotation(Size.class)));
            }
            return Collections.unmodifiableMap(fields);
        }
    };

    /** By their names in JSON, in the record's order. */
    static Map<String, RequestField> of(Class<?> record) {
        return BY_RECORD.get(record);
    }
}
