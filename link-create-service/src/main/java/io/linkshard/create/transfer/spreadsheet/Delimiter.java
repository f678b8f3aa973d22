package io.linkshard.create.transfer.spreadsheet;

import io.linkshard.create.platform.input.Text;
import java.util.Locale;
import java.util.stream.Stream;

/** What stands between the cells of a text file. */
public enum Delimiter {
    TAB('\t'),
    SEMICOLON(';'),
    COMMA(','),
    PIPE('|'),
    /** A plain list, with one cell a line. */
    NONE('\n');

    final char character;

    Delimiter(char character) {
        this.character = character;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** From its name or the character itself. */
    public static Delimiter parse(String text) {
        return Stream.of(values())
                .filter(delimiter -> text.equals(String.valueOf(delimiter.character)))
                .findFirst()
                .orElseGet(() -> Text.parseChoice(text, Delimiter.class));
    }
}
