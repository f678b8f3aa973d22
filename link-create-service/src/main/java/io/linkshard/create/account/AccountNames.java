package io.linkshard.create.account;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rules for the names of users, workspaces and keys. */
public final class AccountNames {
    private static final int MAX_USERNAME = 64;
    private static final int MAX_LABEL = 100;
    private static final Pattern USERNAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}._@+-]*");

    private static final int MAX_EMAIL = 254;
    private static final Pattern EMAIL = Pattern.compile("[\\w.!#$%&'*+/=?^`{|}~-]+@[a-z0-9-]+(\\.[a-z0-9-]+)*");

    private AccountNames() {}

    public static String parseUsername(String typed) {
        String name = Text.withinLength(Normalizer.normalize(typed.strip(), Normalizer.Form.NFKC), MAX_USERNAME);
        if (!USERNAME.matcher(name).matches()) {
            throw new InvalidValueException(Message.of("account.username-characters"));
        }
        return name;
    }

    /** The name of a workspace or a key. */
    public static String parseLabel(String typed) {
        String label = Text.withinLength(typed.strip(), MAX_LABEL);
        if (label.isEmpty() || label.chars().anyMatch(Character::isISOControl)) {
            throw new InvalidValueException(Message.of("account.not-one-line"));
        }
        return label;
    }

    /** One bare address, in lower case. */
    public static String parseEmail(String typed) {
        String email = Text.withinLength(typed.strip(), MAX_EMAIL).toLowerCase(Locale.ROOT);
        if (!EMAIL.matcher(email).matches()) {
            throw new InvalidValueException(Message.of("account.not-an-email"));
        }
        return email;
    }

    /** The form in which usernames are compared. */
    public static String foldCase(String username) {
        return Normalizer.normalize(username.strip(), Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    }

    /** A LIKE pattern for the names that begin with a search's {@code q}. */
    public static String prefixPattern(@Nullable String q) {
        if (q != null && q.length() > MAX_LABEL) {
            throw ApiException.invalid("q", Message.of("input.too-long", MAX_LABEL));
        }
        return foldCase(requireNonNullElse(q, "")).replaceAll("[\\\\%_]", "\\\\$0") + "%";
    }
}
