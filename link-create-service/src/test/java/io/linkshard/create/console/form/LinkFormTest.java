package io.linkshard.create.console.form;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.Json;
import io.linkshard.create.link.view.LinkView;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class LinkFormTest {
    private static final ZoneId SHANGHAI = ZoneId.of("Asia/Shanghai");
    private static final String LINK = """
            {"url": "https://example.com/", "title": "Two\\nlines", "tags": ["a, b"], "enabled": true, "version": 3,
             "expiresAt": "2099-01-01T00:00:42Z", "redirectStatus": 302, "confirm": true, "variants": [],
             "rules": [{"url": "https://example.com/q",
                        "when": {"os": ["linux", "ios"], "query": {"x": "a&b"}, "from": "2030-01-01T00:00:07Z"}}]}
            """;

    @Test
    void aFormSentBackAsShownChangesNothing() {
        assertThat(patch(submitted())).isEqualTo(json("{}"));
    }

    @Test
    void onlyWhatTheUserChangedIsSent() {
        assertThat(patch(submitted("maxClicks", "1,000", "confirm", "", "expiresAt", "2099-06-01T08:00")))
                .isEqualTo(json("""
                        {"maxClicks": 1000, "confirm": false, "expiresAt": "2099-06-01T00:00:00Z"}"""));
    }

    @Test
    void aChangedRuleIsSentWithAllItsConditions() {
        JsonNode when = patch(submitted("rules[0].when.country", "de，at")).at("/rules/0/when");

        assertThat(when.path("country")).isEqualTo(json("[\"de\", \"at\"]"));
        assertThat(when.path("os")).isEqualTo(json("[\"ios\", \"linux\"]"));
        assertThat(when.path("query")).isEqualTo(json("{\"x\": \"a&b\"}"));
    }

    @Test
    void afterAConflictTheFormHoldsBothEditsAndSendsOnlyTheUsers() {
        Form theirs = LinkForm.of(view(LINK.replace("example.com/\"", "example.com/theirs\"")), SHANGHAI);
        Form mine = submitted("title", "Mine");

        Form both = mine.reappliedTo(theirs);

        assertThat(mine.changedElsewhere(theirs)).containsExactly("url");
        assertThat(both.value("url")).isEqualTo("https://example.com/theirs");
        assertThat(patch(both)).isEqualTo(json("{\"title\": \"Mine\"}"));
    }

    @Test
    void aPageOfTheReleaseIsComparedWithTheLinkAsItIs() {
        Map<String, String[]> request = request("title", "Mine");
        request.remove("_original");

        assertThat(patch(Form.of(request))).isEqualTo(json("{\"title\": \"Mine\"}"));
    }

    @Test
    void aNewLinkLeavesWhatItsFormLacksToTheDefaults() {
        Form form = LinkForm.blank(SHANGHAI).with("url", "https://example.com/").with("code", " sale ");

        ObjectNode request = LinkForm.creation(form).json();

        assertThat(request.propertyNames()).doesNotContain("enabled", "reuse", "length");
        assertThat(request.path("code").asString()).isEqualTo("sale");
    }

    private static JsonNode patch(Form form) {
        return LinkForm.patch(view(LINK), form).json();
    }

    private static Form submitted(String... changes) {
        return Form.of(request(changes));
    }

    /** As a browser sends it: without line breaks, and with ticks in the order of the page. */
    private static Map<String, String[]> request(String... changes) {
        String shown = LinkForm.of(view(LINK), SHANGHAI).original();
        Map<String, String[]> request = new LinkedHashMap<>();
        request.put("_original", new String[] {shown});
        json(shown)
                .forEachEntry((input, values) -> request.put(
                        input,
                        values.valueStream()
                                .map(value -> value.asString().replace("\n", ""))
                                .sorted()
                                .toArray(String[]::new)));
        for (int i = 0; i < changes.length; i += 2) {
            request.put(changes[i], new String[] {changes[i + 1]});
        }
        return request;
    }

    private static LinkView view(String json) {
        return Json.MAPPER
                .readerFor(LinkView.class)
                .without(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .readValue(json);
    }

    private static JsonNode json(String text) {
        return Json.MAPPER.readTree(text);
    }
}
