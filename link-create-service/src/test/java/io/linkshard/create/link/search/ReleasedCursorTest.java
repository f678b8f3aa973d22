package io.linkshard.create.link.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.code.LinkKey;
import org.junit.jupiter.api.Test;

/** Programs hold the list's cursors across an upgrade, and running bulk edits store them. */
class ReleasedCursorTest {

    @Test
    void aCursorIsWrittenAndReadAsTheReleaseDid() {
        ListPosition position = new ListPosition(1_767_225_600_123L, LinkKey.of(7, "春-a"));

        assertThat(position.cursor()).isEqualTo("AAABm3baqHsAAAAH5pilLWE");
        assertThat(ListPosition.ofCursor("AAABm3baqHsAAAAH5pilLWE")).isEqualTo(position);
    }
}
