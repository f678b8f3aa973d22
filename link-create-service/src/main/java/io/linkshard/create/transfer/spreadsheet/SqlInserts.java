package io.linkshard.create.transfer.spreadsheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads the rows that a MySQL dump's INSERT statements spell out. Nothing is run, and no expression is worked out. */
final class SqlInserts {
    private static final Set<String> BEFORE_TABLE =
            Set.of("low_priority", "high_priority", "delayed", "ignore", "into", "if", "not", "exists");
    private static final Set<String> NOT_COLUMNS =
            Set.of("primary", "key", "index", "unique", "fulltext", "spatial", "constraint", "foreign", "check");
    private static final int MAX_NAME = 200;
    private static final int TABLES_REMEMBERED = 100;

    /** @param columns in lower case; empty if neither the statement nor a CREATE TABLE names them */
    record Table(String name, List<String> columns) {}

    interface Visitor {
        /** What takes the table's rows for as long as it returns true, or null to pass them over. */
        @Nullable
        Predicate<List<String>> rowsOf(Table table);
    }

    private final SqlTokens tokens;
    private final Map<String, List<String>> definitions = new LinkedHashMap<>();
    private String database = "";
    private int rows;

    SqlInserts(Reader dump) {
        tokens = new SqlTokens(dump);
    }

    void read(Visitor visitor) throws IOException {
        for (tokens.next(); tokens.kind() != SqlTokens.Kind.END; tokens.next()) {
            if (tokens.is("use")) {
                tokens.next();
                database = name() + ".";
            } else if (tokens.is("create")) {
                tokens.next();
                if (tokens.is("table")) {
                    readDefinition();
                }
            } else if ((tokens.is("insert") || tokens.is("replace")) && !readInsert(visitor)) {
                return;
            }
            while (!tokens.endsStatement()) {
                tokens.next();
            }
        }
    }

    /** The error for a row that does not fit its table. */
    ApiException broken() {
        return tokens.broken();
    }

    private void readDefinition() throws IOException {
        String table = tableName();
        List<String> columns = new ArrayList<>();
        for (boolean more = tokens.skip('('); more && columns.size() <= SheetRow.MAX_COLUMNS; more = tokens.skip(',')) {
            if (!isOneOf(NOT_COLUMNS)) {
                columns.add(name().toLowerCase(Locale.ROOT));
            }
            skipToNextItem();
        }
        if (definitions.size() == TABLES_REMEMBERED) {
            definitions.remove(definitions.keySet().iterator().next());
        }
        definitions.put(table, columns);
    }

    /** Returns whether the visitor wants more. */
    private boolean readInsert(Visitor visitor) throws IOException {
        String table = tableName();
        List<String> columns = definitions.getOrDefault(table, List.of());
        if (tokens.skip('(')) {
            columns = new ArrayList<>();
            do {
                columns.add(name().toLowerCase(Locale.ROOT));
            } while (columns.size() <= SheetRow.MAX_COLUMNS && tokens.skip(','));
            tokens.expect(')');
        }
        Predicate<List<String>> reader = visitor.rowsOf(new Table(table, columns));
        if (reader == null) {
            return true;
        }
        if (!tokens.is("values") && !tokens.is("value")) {
            throw tokens.broken();
        }
        do {
            tokens.next();
            if (!reader.test(row())) {
                return false;
            }
            tokens.next();
        } while (tokens.is(','));
        // Anything else here, such as the next statement, would be passed over with its rows.
        if (!tokens.endsStatement() && !tokens.is("on") && !tokens.is("as")) {
            throw tokens.broken();
        }
        return true;
    }

    /** Stops on the closing bracket. */
    private List<String> row() throws IOException {
        rows++;
        tokens.expect('(');
        List<String> values = new ArrayList<>();
        int characters = 0;
        do {
            String value = value();
            values.add(value);
            characters += value.length();
            if (characters > SheetRow.MAX_CHARACTERS) {
                throw new ApiException(
                        ErrorType.TOO_LARGE, Message.of("spreadsheet.row-too-long", rows, SheetRow.MAX_CHARACTERS));
            }
            if (values.size() > SheetRow.MAX_COLUMNS) {
                throw SheetRow.tooWide(rows);
            }
        } while (tokens.skip(','));
        if (!tokens.is(')')) {
            throw tokens.broken();
        }
        return values;
    }

    /** NULL is empty. An expression is its first token and "(…)", which is no valid code, URL, date or number. */
    private String value() throws IOException {
        boolean word = tokens.kind() == SqlTokens.Kind.WORD;
        String text = tokens.text();
        if (tokens.endsStatement() || tokens.is(',') || tokens.is(')')) {
            throw tokens.broken();
        }
        if (!tokens.is('(')) {
            tokens.next();
        }
        if (word && tokens.kind() == SqlTokens.Kind.QUOTED) {
            // X'6162', or a character set as in _binary 'ab'.
            text = text.equalsIgnoreCase("x") ? unhex(tokens.text()) : tokens.text();
            tokens.next();
        } else if (word && text.startsWith("_") && tokens.text().startsWith("0x")) {
            text = unhex(tokens.text().substring(2));
            tokens.next();
        } else if (word) {
            text = text.equalsIgnoreCase("null") ? "" : text.startsWith("0x") ? unhex(text.substring(2)) : text;
        }
        if (tokens.is(',') || tokens.is(')')) {
            return text;
        }
        // A quote that was not escaped ends its string early, and what follows must not pass for the next cells.
        if (!word && !text.matches("[-+(]")) {
            throw tokens.broken();
        }
        skipToNextItem();
        return text + "(…)";
    }

    private String unhex(String digits) {
        try {
            return new String(HexFormat.of().parseHex(digits), UTF_8);
        } catch (IllegalArgumentException e) {
            throw tokens.broken();
        }
    }

    /** Stops on the comma or the closing bracket that ends an item of a list. */
    private void skipToNextItem() throws IOException {
        for (long depth = 0; depth > 0 || !(tokens.is(',') || tokens.is(')')); tokens.next()) {
            if (tokens.endsStatement()) {
                throw tokens.broken();
            }
            depth += tokens.is('(') ? 1 : tokens.is(')') ? -1 : 0;
        }
    }

    private String tableName() throws IOException {
        do {
            tokens.next();
        } while (isOneOf(BEFORE_TABLE));
        String first = name();
        return tokens.skip('.') ? first + "." + name() : database + first;
    }

    private String name() throws IOException {
        String name = tokens.text();
        if (tokens.kind() == SqlTokens.Kind.SYMBOL || tokens.kind() == SqlTokens.Kind.END || name.length() > MAX_NAME) {
            throw tokens.broken();
        }
        tokens.next();
        return name;
    }

    private boolean isOneOf(Set<String> keywords) {
        return tokens.kind() == SqlTokens.Kind.WORD
                && keywords.contains(tokens.text().toLowerCase(Locale.ROOT));
    }
}
