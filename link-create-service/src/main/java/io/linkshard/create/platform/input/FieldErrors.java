package io.linkshard.create.platform.input;

import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Problem;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** The errors of one request. */
final class FieldErrors {
    private static final int MAX_ERRORS = 50;

    private final Collection<String> fieldOrder;
    private final List<Problem.FieldError> errors = new ArrayList<>();

    FieldErrors(Collection<String> fieldOrder) {
        this.fieldOrder = fieldOrder;
    }

    void add(String path, Message message) {
        if (errors.size() < MAX_ERRORS) {
            errors.add(new Problem.FieldError(path, message));
        }
    }

    void add(String path, IllegalArgumentException cause) {
        add(path, InvalidValueException.reasonOf(cause));
    }

    void removeUnknown(String path) {
        errors.remove(new Problem.FieldError(path, Message.of("input.unknown-field")));
    }

    /** Whether this field, or the list or object that it is in, has an error. */
    boolean covers(String path) {
        for (Problem.FieldError error : errors) {
            if (path.equals(error.field()) || isPartOf(path, error.field())) {
                return true;
            }
        }
        return false;
    }

    /** Reports them in the order of the record's fields, with unknown fields last. */
    void throwIfAny() {
        if (!errors.isEmpty()) {
            errors.sort(Comparator.comparingLong(error -> fieldOrder.stream()
                    .takeWhile(field -> !field.equals(error.field()) && !isPartOf(error.field(), field))
                    .count()));
            throw ApiException.invalid(errors);
        }
    }

    private static boolean isPartOf(String path, String whole) {
        return path.startsWith(whole + ".") || path.startsWith(whole + "[");
    }
}
