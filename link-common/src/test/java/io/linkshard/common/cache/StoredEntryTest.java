package io.linkshard.common.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.common.Json;
import io.linkshard.common.entry.LinkEntry;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JacksonException;

class StoredEntryTest {

    @Test
    void anEntryThatEveryNodeCanAnswerIsPlainJson() {
        String json = "{\"url\":\"https://a.example/\",\"forwardPath\":true,\"preview\":{\"title\":\"T\"}}";

        assertThat(StoredEntry.write(StoredEntry.read(json.getBytes(UTF_8))))
                .asString(UTF_8)
                .isEqualTo(json);
    }

    @Test
    void aNodeCannotReadAnEntryAboveItsLevel() {
        LinkEntry entry =
                Json.MAPPER.readValue("{\"url\":\"https://a.example/\",\"clickIdParameter\":\"c\"}", LinkEntry.class);
        byte[] stored = StoredEntry.write(entry);

        assertThat(StoredEntry.read(stored)).isEqualTo(entry);
        assertThatThrownBy(() -> Json.read(stored, LinkEntry.class), "as release 0.1.0 reads it")
                .isInstanceOf(JacksonException.class);
        assertThatThrownBy(() -> StoredEntry.read("[99,{}]".getBytes(UTF_8))).hasMessageContaining("newer version");
    }
}
