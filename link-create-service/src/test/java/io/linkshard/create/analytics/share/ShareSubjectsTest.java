package io.linkshard.create.analytics.share;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Problem;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShareSubjectsTest {
    /** It has nothing to look up with, so the refusal must come first. */
    private final ShareSubjects subjects = new ShareSubjects(null, null, null, null, null);

    @ParameterizedTest
    @ValueSource(strings = {"code", "domain", "group", "tag"})
    void anOversizedValueIsRefusedByName(String field) {
        Input<NewShare> input = Input.ofText(Map.of(field, "https://example.com/" + "x".repeat(9000)), NewShare.class);

        ApiException refusal = assertThrows(ApiException.class, () -> subjects.require(null, input));

        assertThat(refusal.errors()).map(Problem.FieldError::field).containsExactly(field);
    }
}
