package io.linkshard.create.platform.input;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import jakarta.servlet.http.HttpServletRequest;
import java.lang.reflect.Parameter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.validation.Validator;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import tools.jackson.databind.node.ObjectNode;

/** Gives controllers their {@link Input} parameters. */
@Configuration(proxyBeanMethods = false)
class InputResolver implements HandlerMethodArgumentResolver, WebMvcConfigurer {
    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }

    /** {@link Input} does the validating. Spring would otherwise build a second validator at every start. */
    @Override
    public Validator getValidator() {
        return Validator.forInstanceOf(Void.class, (target, errors) -> {});
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == Input.class;
    }

    @Override
    public Input<?> resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest web,
            @Nullable WebDataBinderFactory binders) {
        HttpServletRequest request = requireNonNull(web.getNativeRequest(HttpServletRequest.class));
        Class<? extends Record> type = ResolvableType.forMethodParameter(parameter)
                .getGeneric(0)
                .toClass()
                .asSubclass(Record.class);
        return parameter.hasParameterAnnotation(FromQuery.class)
                ? new Input<>(type, () -> query(request, parameter, type), true)
                : new Input<>(type, () -> JsonBody.read(request), false);
    }

    private static ObjectNode query(HttpServletRequest request, MethodParameter input, Class<?> type) {
        Map<String, String> values = new LinkedHashMap<>();
        boolean partial =
                requireNonNull(input.getParameterAnnotation(FromQuery.class)).partial();
        request.getParameterMap().forEach((name, given) -> {
            if (partial && !RequestField.of(type).containsKey(name)) {
                return;
            }
            if (given.length > 1) {
                throw ApiException.invalid(Text.abbreviate(name, 100), Message.of("input.repeated"));
            }
            values.put(name, given[0]);
        });
        for (Parameter other : input.getExecutable().getParameters()) {
            RequestParam own = AnnotatedElementUtils.findMergedAnnotation(other, RequestParam.class);
            String name = own == null || own.name().isEmpty() ? other.getName() : own.name();
            if (own != null && !RequestField.of(type).containsKey(name)) {
                values.remove(name);
            }
        }
        return Input.textObject(values);
    }
}
