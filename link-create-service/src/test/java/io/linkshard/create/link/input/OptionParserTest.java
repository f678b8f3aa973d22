package io.linkshard.create.link.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.linkshard.common.Json;
import io.linkshard.common.entry.Preview;
import io.linkshard.common.entry.Rule;
import io.linkshard.common.entry.Variant;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Problem;
import io.linkshard.create.shortdomain.destination.Destination;
import io.swagger.v3.oas.annotations.media.Schema;
import java.lang.annotation.Annotation;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class OptionParserTest {
    private static final String EVERY_OPTION = """
        {"url": "a.example", "title": "Sale", "tags": [" b ", "a", "b"], "externalId": "007", "enabled": false,
         "startsAt": "2090-01-01T09:00:00+05:30", "expiresAt": "2091-01-01T00:00:00Z", "fallbackUrl": "b.example",
         "redirectStatus": 307, "forwardQuery": true, "maxClicks": 5, "password": "secret", "confirm": true,
         "rules": [{"url": "c.example",
                    "when": {"os": ["iOS"], "country": ["de"], "language": ["fr-CA"], "query": {"k": "*"}}}],
         "variants": [{"url": "d.example"}],
         "clickIdParameter": "cid",
             "forwardPath": true, "preview": {"title": "Card", "description": "Text", "imageUrl": "e.example/a.png"}}""";

    private final OptionParser parser =
            new OptionParser(typed -> Destination.parse(typed, Set.of()).url());

    @Test
    void anEditOfACardKeepsThePartsThatItDoesNotName() {
        LinkOptions all = patched(LinkOptions.DEFAULTS, json(EVERY_OPTION));

        assertThat(patched(all, json("{\"preview\": {\"title\": \"New\", \"description\": null}}"))
                        .preview())
                .isEqualTo(new Preview("New", null, "https://e.example/a.png"));
        assertThat(patched(all, json("{\"preview\": null}")).preview()).isNull();
        assertThat(patched(LinkOptions.DEFAULTS, json("{\"preview\": {\"title\": \"\"}}")))
                .isEqualTo(LinkOptions.DEFAULTS);
    }

    @Test
    void valuesAreBroughtIntoTheFormThatIsStored() {
        LinkOptions options = patched(LinkOptions.DEFAULTS, json(EVERY_OPTION));

        assertThat(options.url()).isEqualTo("https://a.example");
        assertThat(options.tags()).containsExactly("a", "b");
        assertThat(options.startsAt()).isEqualTo("2090-01-01T03:30:00Z");
        assertThat(options.passwordHash()).isEqualTo("hash of secret");
        assertThat(options.rules())
                .containsExactly(new Rule(
                        new Rule.When(
                                null, List.of("ios"), List.of("DE"), List.of("fr-ca"), Map.of("k", "*"), null, null),
                        "https://c.example"));
        assertThat(options.variants()).containsExactly(new Variant("https://d.example", 1));
    }

    @Test
    void anAbsentFieldStaysAndNullPutsBackTheDefault() {
        LinkOptions full = patched(LinkOptions.DEFAULTS, json(EVERY_OPTION));
        ObjectNode nulls = Json.MAPPER.createObjectNode();
        json(EVERY_OPTION).without("url").propertyNames().forEach(nulls::putNull);

        assertThat(patched(full, json("{}"))).isEqualTo(full);
        assertThat(patched(full, nulls)).isEqualTo(LinkOptions.DEFAULTS.with(draft -> draft.url = full.url()));
        assertThat(patched(full, json("{\"title\": \"\"}")).title()).isNull();
    }

    @Test
    void aCreateAndAnEditTakeTheSameOptions() {
        LinkInput create = Input.ofJson(json(EVERY_OPTION), LinkInput.class).valid();

        assertThat(create.asPatch())
                .isEqualTo(Input.ofJson(json(EVERY_OPTION), LinkPatch.class).valid());
        assertThat(constraintsOf(LinkInput.class)).containsAllEntriesOf(constraintsOf(LinkPatch.class));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {"url": null}                        | url is required
        {"expiresAt": "2090-06-01T09:00:00"} | expiresAt must be an ISO 8601 time with an offset, such as 2030-01-31T09:00:00+01:00
        {"clickIdParameter": "a=b&c"}        | clickIdParameter must be a parameter name such as click_id: up to 64 letters, digits, _, - and .
            {"redirectStatus": 303}              | redirectStatus must be 301, 302, 307 or 308
        {"redirectStatus": 200}              | redirectStatus must be 301, 302, 307 or 308
        {"redirectStatus": "301"}            | redirectStatus must be 301, 302, 307 or 308
        {"maxClicks": 0}                     | maxClicks must be a whole number from 1 to 2147483647
        {"password": ""}                     | password must be 1 to 72 bytes long
        {"tags": ["a", " "]}                 | tags[1] must be one line of text, and not empty
        {"variants": [{"weight": 0}]}        | variants[0].url is required; variants[0].weight must be a whole number from 1 to 1000000
        {"rules": [{"url": "a.example"}]}    | rules[0].when is required
        {"rules": [{"when": {"os": ["ios"]}}]} | rules[0].url is required
        """)
    void aWrongValueIsNamed(String patch, String detail) {
        assertThatThrownBy(() -> patched(LinkOptions.DEFAULTS, json(patch))).hasMessage(detail);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {}                                    | when must have at least one valid condition
        {"device": ["mobile", "tv"]}          | when.device[1] must be one of mobile, tablet, desktop
        {"country": ["DE", "DEU"]}            | when.country[1] must be a country code such as DE
        {"language": ["fr", "f"]}             | when.language[1] must be a language tag such as fr or fr-CA
        {"query": {"a": "1", "": "2"}}        | when.query. is not a parameter name of 1 to 255 characters
        {"query": {"a": "1", "b": 2}}         | when.query.b must be a string
        {"os": ["ios"], "browser": ["x"]}     | when.browser is not a known field
        {"query": {"a":"","b":"","c":"","d":"","e":"","f":"","g":"","h":"","i":"","j":"","k":""}} | when.query has more than the limit of 10 parameters
        {"from": "2030-01-01T00:00:00Z", "until": "2030-01-01T00:00:00Z"} | when.until must be after from
        """)
    void aWrongConditionIsNamedByItsPath(String when, String detail) {
        ObjectNode patch = json("{\"rules\": [{\"url\": \"a.example\", \"when\": " + when + "}]}");

        assertThatThrownBy(() -> patched(LinkOptions.DEFAULTS, patch)).hasMessage("rules[0]." + detail);
    }

    @Test
    void errorsOfEveryKindAreReportedTogether() {
        ObjectNode patch = json("{\"titel\": 1, \"maxClicks\": 0, \"enabled\": 1, \"url\": \"javascript:void(0)\"}");

        assertThat(catchThrowableOfType(ApiException.class, () -> patched(LinkOptions.DEFAULTS, patch))
                        .errors())
                .extracting(Problem.FieldError::field)
                .containsExactly("url", "enabled", "maxClicks", "titel");
    }

    private LinkOptions patched(LinkOptions options, ObjectNode patch) {
        Input<LinkPatch> input = Input.ofJson(patch, LinkPatch.class);
        Consumer<LinkOptions.Draft> changes = parser.parse(input, input.unchecked(), password -> "hash of " + password);
        input.valid();
        return options.with(changes);
    }

    /** Only a create needs a URL, and descriptions may differ. */
    private static Map<String, Set<Annotation>> constraintsOf(Class<?> request) {
        return Stream.of(request.getRecordComponents())
                .filter(field -> !field.getName().equals("url"))
                .collect(Collectors.toMap(
                        RecordComponent::getName,
                        field -> Stream.of(field.getAccessor().getAnnotations())
                                .filter(annotation -> !(annotation instanceof Schema))
                                .collect(Collectors.toSet())));
    }

    private static ObjectNode json(String text) {
        return (ObjectNode) Json.MAPPER.readTree(text);
    }
}
