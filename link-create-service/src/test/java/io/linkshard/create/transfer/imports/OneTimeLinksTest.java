package io.linkshard.create.transfer.imports;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.platform.message.Message;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OneTimeLinksTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            true,  title,     personal=true&maxClicks=1
            true,  maxClicks, personal=true
            false, title,     personal=true&maxClicks=1&confirm=true
            false, confirm,   personal=true&maxClicks=1
            false, title,     personal=true
            false, title,     maxClicks=1
            """)
    void aPersonalImportWithALimitIsOfferedConfirm(boolean offered, String column, String options) throws IOException {
        var notes = ParsedFile.of("url," + column + "\nhttps://example.com/,1", options.split("&"))
                .plan()
                .notes();

        assertThat(notes.contains(Message.of("imports.suggest-confirm"))).isEqualTo(offered);
    }
}
