package io.linkshard.create.shlink;

import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The query of one of Shlink's lists. */
record ShlinkQuery(HttpServletRequest request) {
    /** The value of {@code itemsPerPage} that asks for one page with everything. */
    static final int ALL = -1;

    /** Null if it is missing or blank. */
    @Nullable
    String text(String name) {
        String value = request.getParameter(name);
        return value == null || value.isBlank() ? null : value;
    }

    /** PHP spells a list {@code tags[]=a&tags[]=b}, or with numbers in the brackets. */
    List<String> list(String name) {
        return request.getParameterMap().entrySet().stream()
                .filter(parameter -> parameter.getKey().matches(name + "(\\[\\d*])?"))
                .flatMap(parameter -> Stream.of(parameter.getValue()))
                .filter(value -> !value.isBlank())
                .distinct()
                .toList();
    }

    boolean isSet(String name) {
        return !list(name).isEmpty() && !list(name).equals(List.of("false"));
    }

    /** A filter that was ignored would give a wrong list. */
    void refuse(String... names) {
        for (String name : names) {
            if (isSet(name)) {
                throw ShlinkException.unsupported(name);
            }
        }
    }

    /** A date alone is the start of that day in UTC. A plus sign that was not escaped arrives as a space. */
    @Nullable
    Instant time(String name) {
        String value = text(name);
        try {
            return value == null
                    ? null
                    : Text.parseInstant(value.contains("T") ? value.replace(' ', '+') : value + "T00:00:00Z");
        } catch (InvalidValueException e) {
            throw ApiException.invalid(name, InvalidValueException.reasonOf(e));
        }
    }

    /** Shlink's {@code endDate} is included, to the second. Ours are left out. */
    @Nullable
    Instant end() {
        Instant end = time("endDate");
        return end == null ? null : end.truncatedTo(ChronoUnit.SECONDS).plusSeconds(1);
    }

    ShlinkPage page(int usualSize) {
        int size = number("itemsPerPage", usualSize);
        return new ShlinkPage(Math.max(1, number("page", 1)), size < 1 ? ALL : size);
    }

    private int number(String name, int usual) {
        String value = text(name);
        if (value != null && !value.matches("-?\\d{1,9}")) {
            throw ApiException.invalid(name, Message.of("spreadsheet.not-a-number", Text.abbreviate(value, 20)));
        }
        return value == null ? usual : Integer.parseInt(value);
    }
}
