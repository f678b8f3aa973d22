package io.linkshard.create.link;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

class ErasedIdTest {
    @Test
    void anIdIsFoundHoweverAUrlSpellsIt() {
        assertThat(List.of(
                        "?p=+4915112345678", "?p=%2B4915112345678&x", "/4915112345678/", "?next=%3Fp%3D4915112345678"))
                .allMatch(new ErasedId("+4915112345678")::isNamedIn);
        assertThat(List.of("Zo%C3%AB+Ann", "zo%c3%ab%20ann", "Dear Zoë Ann,"))
                .allMatch(new ErasedId("Zoë Ann")::isNamedIn);
    }

    @Test
    void otherPeoplesIdsAreLeftAlone() {
        ErasedId ann = new ErasedId("ann@example.com");

        assertThat(ann.removeFrom("joann@example.com jo.ann@example.com ann@example.com.au ann@example.com."))
                .isEqualTo("joann@example.com jo.ann@example.com ann@example.com.au erased.");
    }

    @Test
    void aConversionsIdNamesThePersonAfterADash() {
        assertThat(new ErasedId("+4915100000042").isInSendersId("gift-from-+4915100000042"))
                .isTrue();
        assertThat(new ErasedId("42").isInSendersId("order-42")).isFalse();
    }

    @Test
    void aShortIdCountsOnlyInThePersonsOwnTextAndAsAnExternalId() {
        ErasedId id = new ErasedId("42");

        assertThat(id.occursIn("user-42")).isTrue();
        assertThat(id.occursIn("user-420")).isFalse();
        assertThat(id.isNamedIn(Json.MAPPER.readTree("[{\"externalId\": \"7\", \"title\": \"42\"}]")))
                .isFalse();
        assertThat(id.isNamedIn(Json.MAPPER.readTree("[{\"externalId\": \"42\"}]")))
                .isTrue();
    }
}
