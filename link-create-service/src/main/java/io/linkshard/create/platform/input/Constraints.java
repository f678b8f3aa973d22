package io.linkshard.create.platform.input;

import io.linkshard.create.platform.message.Message;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.ElementKind;
import jakarta.validation.Path;
import jakarta.validation.Validation;
import jakarta.validation.Validator;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.lang.annotation.Annotation;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.hibernate.validator.constraints.CodePointLength;
import org.hibernate.validator.constraints.Range;
import org.hibernate.validator.messageinterpolation.ParameterMessageInterpolator;

/** Runs Jakarta Validation, and words its findings as the API does. */
final class Constraints {
    private static final Validator VALIDATOR = Validation.byDefaultProvider()
            .configure()
            .ignoreXmlConfiguration()
            .messageInterpolator(new ParameterMessageInterpolator())
            .buildValidatorFactory()
            .getValidator();

    private Constraints() {}

    static void check(Record request, FieldErrors errors) {
        SortedMap<String, Message> broken = new TreeMap<>();
        for (ConstraintViolation<Record> violation : VALIDATOR.validate(request)) {
            broken.put(
                    path(violation),
                    message(violation.getConstraintDescriptor().getAnnotation(), violation.getMessageTemplate()));
        }
        broken.forEach((path, message) -> {
            if (!errors.covers(path)) {
                errors.add(path, message);
            }
        });
    }

    /** @param template the constraint's {@code message}: the library's own, in braces, or else the code of one of ours */
    static Message message(Annotation constraint, String template) {
        Message usual = usualMessage(constraint);
        return template.startsWith("{") ? usual : new Message(template, usual.arguments());
    }

    private static Message usualMessage(Annotation constraint) {
        if (constraint instanceof NotNull) {
            return Message.of("input.required");
        } else if (constraint instanceof Range range) {
            return Message.of("input.whole-number", range.min(), range.max());
        } else if (constraint instanceof CodePointLength length) {
            return Message.of("input.too-long", length.max());
        } else if (constraint instanceof Size size) {
            return Message.of("input.too-many-items", size.max());
        }
        return Message.of("text.invalid");
    }

    /** As the request spelt it: {@code rules[0].url}. */
    private static String path(ConstraintViolation<Record> violation) {
        StringBuilder path = new StringBuilder();
        for (Path.Node node : violation.getPropertyPath()) {
            if (node.getIndex() != null) {
                path.append('[').append(node.getIndex()).append(']');
            } else if (node.getKey() != null) {
                path.append('.').append(Text.abbreviate(node.getKey().toString(), 100));
            }
            if (node.getKind() == ElementKind.PROPERTY) {
                path.append(path.isEmpty() ? "" : ".").append(jsonName(violation.getLeafBean(), node.getName()));
            }
        }
        return path.toString();
    }

    private static String jsonName(Object record, String javaName) {
        return RequestField.of(record.getClass()).entrySet().stream()
                .filter(field -> field.getValue().javaName().equals(javaName))
                .map(Map.Entry::getKey)
                .findAny()
                .orElse(javaName);
    }
}
