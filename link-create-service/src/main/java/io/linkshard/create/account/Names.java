package io.linkshard.create.account;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Fields;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rules for what users type about themselves. A message goes on from a field's name. */
final class Names {
    /** What bcrypt can take. */
    static final int MAX_PASSWORD_BYTES = 72;

    private static final int MIN_PASSWORD = 8;
    private static final Pattern USERNAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}._@+-]*");

    private Names() {}

    static String username(String typed) {
        String name = Fields.withinLength(Normalizer.normalize(typed.strip(), Normalizer.Form.NFKC), 64);
        if (!USERNAME.matcher(name).matches()) {
            throw new InvalidValueException(Message.of("account.username-characters"));
        }
        return name;
    }

    /** The form in which usernames are compared. */
    static String fold(String username) {
        return Normalizer.normalize(username.strip(), Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    }

    static String password(String typed) {
        if (typed.codePointCount(0, typed.length()) < MIN_PASSWORD) {
            throw new InvalidValueException(Message.of("account.password-too-short", MIN_PASSWORD));
        }
        if (typed.getBytes(UTF_8).length > MAX_PASSWORD_BYTES) {
            throw new InvalidValueException(Message.of("account.password-too-long", MAX_PASSWORD_BYTES));
        }
        return typed;
    }

    /** The name of a workspace or a key. */
    static String label(String typed) {
        String label = Fields.withinLength(typed.strip(), 100);
        if (label.isEmpty() || label.chars().anyMatch(Character::isISOControl)) {
            throw new InvalidValueException(Message.of("account.not-one-line"));
        }
        return label;
    }

    /** For a LIKE that finds what begins with the text. */
    static String startingWith(@Nullable String text) {
        if (text != null && text.length() > 100) {
            throw ApiException.invalid("q", Message.of("account.query-too-long"));
        }
        return fold(requireNonNullElse(text, "")).replaceAll("[\\\\%_]", "\\\\$0") + "%";
    }
}
