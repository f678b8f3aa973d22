package io.linkshard.system.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.Http;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApiContractTest {

    private static final String RELEASED = """
            {"paths": {"/links/{code}": {"patch": {
              "parameters": [{"name": "code", "in": "path", "required": true},
                             {"name": "limit", "in": "query", "schema": {"type": "integer"}}],
              "requestBody": {"content": {"application/json": {"schema": {"$ref": "#/schemas/Patch"}}}},
              "responses": {"200": {"content": {"application/json": {"schema": {"$ref": "#/schemas/Link"}}}}}}}},
             "schemas": {
              "Patch": {"type": "object", "required": ["url"], "properties": {
                "url": {"type": "string"}, "strategy": {"type": "string", "enum": ["hash", "pool"]}}},
              "Link": {"type": "object", "properties": {
                "tags": {"type": "array", "items": {"type": "string"}},
                "expiresAt": {"type": ["string", "null"], "format": "date-time"},
                "copy": {"$ref": "#/schemas/Link"}}}}}""";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "patch"                       | "put"                          | gone or changed: PATCH /links/{}
            "200"                         | "204"                          | gone or changed: PATCH /links/{} answers 200
            "limit"                       | "size"                         | gone or changed: PATCH /links/{} query limit
            "integer"                     | "boolean"                      | gone or changed: PATCH /links/{} query limit is integer
            "tags"                        | "labels"                       | gone or changed: PATCH /links/{} answers 200 application/json $.tags
            "items": {"type": "string"}   | "items": {"type": "object"}    | gone or changed: PATCH /links/{} answers 200 application/json $.tags[] is string
            "date-time"                   | "date"                         | gone or changed: PATCH /links/{} answers 200 application/json $.expiresAt is a time
            "pool"                        | "random"                       | gone or changed: PATCH /links/{} takes application/json $.strategy may be "pool"
            ["url"]                       | ["url", "strategy"]            | newly required: PATCH /links/{} takes application/json $.strategy
            "in": "query"                 | "in": "query", "required": true | newly required: PATCH /links/{} query limit
            """)
    void aLossIsNamed(String before, String after, String expected) {
        assertThat(breaks(before, after)).contains(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Link"                         | LinkView"
            code                          | id
            "pool"                        | "pool", "random"
            ["url"]                       | []
            "copy":                       | "note": {"type": "string"}, "copy":
            "strategy":                   | "utm": {"type": "object", "required": ["source"]}, "strategy":
            {"$ref": "#/schemas/Patch"}   | {"allOf": [{"$ref": "#/schemas/Patch"}]}
            """)
    void newNamesAndAdditionsBreakNothing(String before, String after) {
        assertThat(breaks(before, after)).isEmpty();
    }

    @Test
    void anAnswerMayGainFieldsAndNothingElse() {
        assertThat(differences("{\"a\": [{\"b\": 1, \"new\": 2}], \"c\": null, \"new\": 3}"))
                .isEmpty();
        assertThat(differences("{\"a\": [{\"b\": \"1\"}], \"c\": null}")).containsExactly("/a/0/b was 1 and is \"1\"");
        assertThat(differences("{\"a\": [{\"b\": 1}, {\"b\": 1}]}"))
                .containsExactly("/a had 1 items and has 2", "/c was null and is missing");
    }

    @Test
    void anImportMayGainNotesAndLoseNone() {
        var one = Http.JSON.readTree("{\"notes\": [\"a\"]}");
        var two = Http.JSON.readTree("{\"notes\": [\"b\", \"a\"]}");

        assertThat(JsonDifferences.between(one, two)).isEmpty();
        assertThat(JsonDifferences.between(two, one)).containsExactly("/notes no longer has \"b\"");
    }

    private static List<String> breaks(String before, String after) {
        assertThat(RELEASED).contains(before);
        return new ApiContract(Http.JSON.readTree(RELEASED.replace(before, after)))
                .breaksOf(new ApiContract(Http.JSON.readTree(RELEASED)));
    }

    private static List<String> differences(String today) {
        return JsonDifferences.between(
                Http.JSON.readTree("{\"a\": [{\"b\": 1}], \"c\": null}"), Http.JSON.readTree(today));
    }
}
