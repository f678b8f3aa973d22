package io.linkshard.create.analytics.report;

import io.linkshard.create.analytics.store.ValueFilters;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.parameters.Parameter;
import java.util.Set;
import org.springdoc.core.customizers.GlobalOperationCustomizer;
import org.springframework.context.annotation.Lazy;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;

/** Adds the filters on breakdowns to the OpenAPI description of each {@link Filterable} route. */
@Lazy
@Component
class FilterDescriptions implements GlobalOperationCustomizer {

    @Override
    public Operation customize(Operation operation, HandlerMethod handler) {
        if (handler.hasMethodAnnotation(Filterable.class)) {
            for (String name : ValueFilters.NAMES) {
                operation.addParametersItem(new Parameter()
                        .in("query")
                        .name(name)
                        .description(
                                name.endsWith(ValueFilters.NOT)
                                        ? "Leave out visits with this value. Repeat it for more."
                                        : "Only visits with this value of the breakdown. Repeat it to allow more.")
                        .schema(new JsonSchema().types(Set.of("string"))));
            }
        }
        return operation;
    }
}
