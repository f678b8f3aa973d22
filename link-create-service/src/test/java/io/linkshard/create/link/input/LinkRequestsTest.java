package io.linkshard.create.link.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.linkshard.common.Json;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.link.NewLink;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.code.CodeRequest;
import io.linkshard.create.link.code.Strategy;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Problem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class LinkRequestsTest {
    private static final Origin BY_API = new Origin(1, null, "api", null, null, null);

    private final LinkRequests requests = TestDatabase.bean(LinkRequests.class);
    private final long workspace = TestDatabase.newId();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {}                                   | HASH   |  6 | true
        {"length": 9}                        | HASH   |  9 | true
        {"reuse": false}                     | HASH   |  6 | false
        {"strategy": "pool"}                 | POOL   |  6 | false
        {"strategy": "random"}               | RANDOM | 12 | false
        {"maxClicks": 1}                     | RANDOM | 12 | false
        {"password": "secret"}               | RANDOM | 12 | false
        {"maxClicks": 1, "strategy": "hash"} | HASH   |  6 | false
        """)
    void optionsChooseTheKindOfCode(String options, Strategy strategy, int length, boolean reuse) {
        assertThat(newLink(options).code()).isEqualTo(new CodeRequest(null, strategy, length, reuse, null, false));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {"alphabet": "readable"}                 |  8
        {"alphabet": "readable", "maxClicks": 1} | 15
        {"alphabet": "readable", "length": 5}    |  5
        """)
    void aReadableCodeIsLongerUnlessALengthIsAskedFor(String options, int length) {
        assertThat(newLink(options).code())
                .extracting(CodeRequest::readable, CodeRequest::length)
                .containsExactly(true, length);
    }

    @Test
    void aCreateNamesAWrongCodeDomainAndGroupTogether() {
        assertThat(catchThrowableOfType(
                                ApiException.class,
                                () -> newLink("{\"group\": \" \", \"domain\": \"other.example\", \"code\": \"api\"}"))
                        .errors())
                .extracting(Problem.FieldError::field)
                .containsExactly("code", "domain", "group");
    }

    @ParameterizedTest
    @ValueSource(strings = {"code", "domain", "strategy", "length", "reuse"})
    void anEditSaysWhyTheShortLinkCannotChange(String field) {
        Input<LinkPatch> patch = Input.ofJson(Json.MAPPER.createObjectNode().putNull(field), LinkPatch.class);

        assertThatThrownBy(() -> requests.patch(workspace, patch))
                .hasMessage(field + " cannot be changed: the short link may already have been sent");
    }

    private NewLink newLink(String options) {
        ObjectNode body = ((ObjectNode) Json.MAPPER.readTree(options)).put("url", "https://example.com/");
        return requests.forBatch(workspace, BY_API, true).apply(Input.ofJson(body, LinkInput.class));
    }
}
