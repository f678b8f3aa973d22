package io.linkshard.create.platform.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.linkshard.common.Json;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.hibernate.validator.constraints.CodePointLength;
import org.hibernate.validator.constraints.Range;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class InputTest {
    record Order(
            @NotCleared @CodePointLength(max = 3) String name,
            @JsonProperty("import") @Range(min = 1, max = 9) Integer importId,
            Long total,
            Boolean paid,
            Instant at,
            DayOfWeek day,
            @Size(max = 2) List<@Valid Line> lines,
            Map<String, @CodePointLength(max = 1) String> notes) {}

    record Line(@NotNull String url, List<String> tags) {}

    @Test
    void bindsEveryKindOfComponent() {
        Order order = json("""
                {"name": "😀😀😀", "import": 9, "total": 5, "paid": true, "at": "2030-01-31T09:00:00.1239+01:00",
                 "day": "monday", "lines": [{"url": "u", "tags": ["t"]}], "notes": {"k": "v"}}""").valid();

        assertThat(order)
                .isEqualTo(new Order(
                        "😀😀😀",
                        9,
                        5L,
                        true,
                        Instant.parse("2030-01-31T08:00:00.123Z"),
                        DayOfWeek.MONDAY,
                        List.of(new Line("u", List.of("t"))),
                        Map.of("k", "v")));
        assertThat(Input.of(order).valid()).isEqualTo(order);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"name": 1}                        | name must be a string
            {"name": null}                     | name is required
            {"name": "abcd"}                   | name is longer than the limit of 3 characters
            {"name": "\\ud83d"}                | name holds half of a surrogate pair, which is not text
            {"import": 0}                      | import must be a whole number from 1 to 9
            {"import": "1"}                    | import must be a whole number from 1 to 9
            {"import": 1.0}                    | import must be a whole number from 1 to 9
            {"import": 4294967297}             | import must be a whole number from 1 to 9
            {"total": 99999999999999999999}    | total must be a whole number
            {"paid": "true"}                   | paid must be true or false
            {"at": "1969-01-01T00:00:00Z"}     | at must be between the years 1970 and 9999
            {"day": "MONDAY"}                  | day must be one of monday, tuesday, wednesday, thursday, friday, saturday, sunday
            {"lines": {}}                      | lines must be a list
            {"lines": [null]}                  | lines[0] must be an object
            {"lines": [{"url": "u"}, {}]}      | lines[1].url is required
            {"lines": [{"url": 1}]}            | lines[0].url must be a string
            {"lines": [{"url": "u", "x": 1}]}  | lines[0].x is not a known field
            {"lines": [{"url": "u", "tags": ["t", null]}]} | lines[0].tags[1] must be a string
            {"lines": [1, {}, 3]}              | lines has more than the limit of 2 items
            {"notes": {"k": "vv"}}             | notes.k is longer than the limit of 1 characters
            {"notes": {"k": null}}             | notes.k is required
            {"importId": 1}                    | importId is not a known field
            """)
    void namesTheFieldAndTheCause(String body, String detail) {
        assertThat(failure(json(body))).hasMessage(detail);
    }

    @Test
    void reportsAllErrorsAtOnceInTheOrderOfTheFields() {
        Input<Order> input = json("""
                {"x": 1, "paid": 0, "import": 0, "name": "abc"}""");
        input.reject("total", Message.of("input.required"));
        Instant refused = input.parse("name", input.unchecked().name(), Text::parseInstant);
        Integer skipped = input.parse("import", input.unchecked().importId(), id -> 1 / id);

        assertThat(refused).isNull();
        assertThat(skipped).isNull();

        assertThat(failure(input).errors())
                .extracting(error -> error.field())
                .containsExactly("name", "import", "total", "paid", "x");
    }

    @Test
    void reportsFiftyErrorsAtMost() {
        String unknown =
                IntStream.range(0, 99).mapToObj("\"x%d\": 1"::formatted).collect(Collectors.joining(","));
        assertThat(failure(json("{" + unknown + "}")).errors()).hasSize(50);
    }

    @Test
    void theItemsOfAListPastItsLimitAreNeitherBoundNorChecked() {
        Input<Order> input = json("{\"lines\": [" + "{},".repeat(99) + "{}]}");

        assertThat(input.unchecked().lines()).isNull();
        assertThat(failure(input)).hasMessage("lines has more than the limit of 2 items");
    }

    @Test
    void tellsNullFromAbsent() {
        Input<Order> patch = json("{\"paid\": null}");

        assertThat(patch.valid().paid()).isNull();
        assertThat(patch.has("paid")).isTrue();
        assertThat(patch.has("total")).isFalse();
    }

    @Test
    void whereTextMayStandForANumberAListStillMayNot() {
        ObjectNode json = (ObjectNode) Json.MAPPER.readTree("{\"import\": [[1]], \"paid\": {}}");

        assertThatThrownBy(Input.ofJsonOrText(json, Order.class)::valid)
                .isInstanceOf(ApiException.class)
                .hasMessageContainingAll("import must", "paid must");
    }

    @Test
    void aFormSpellsEverythingAsText() {
        Order order = Input.ofText(Map.of("import", "7", "paid", "false", "day", " "), Order.class)
                .valid();

        assertThat(order).isEqualTo(new Order(null, 7, null, false, null, null, null, null));
        assertThat(failure(Input.ofText(Map.of("import", "7x", "paid", "no"), Order.class)))
                .hasMessage("import must be a whole number from 1 to 9; paid must be true or false");
    }

    private static Input<Order> json(String body) {
        return Input.ofJson((ObjectNode) Json.MAPPER.readTree(body), Order.class);
    }

    private static ApiException failure(Input<?> input) {
        return catchThrowableOfType(ApiException.class, input::valid);
    }
}
