package io.linkshard.create.account.user;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import java.security.SecureRandom;
import java.util.HexFormat;

/** The rules for users' passwords. */
final class UserPasswords {
    /** What bcrypt can take. */
    static final int MAX_BYTES = 72;

    private static final int MIN_CHARACTERS = 8;
    private static final SecureRandom RANDOM = new SecureRandom();

    private UserPasswords() {}

    static String parse(String typed) {
        if (typed.codePointCount(0, typed.length()) < MIN_CHARACTERS) {
            throw new InvalidValueException(Message.of("account.password-too-short", MIN_CHARACTERS));
        }
        if (tooLong(typed)) {
            throw new InvalidValueException(Message.of("account.password-too-long", MAX_BYTES));
        }
        return typed;
    }

    static boolean tooLong(String password) {
        return password.getBytes(UTF_8).length > MAX_BYTES;
    }

    static String generate() {
        byte[] bytes = new byte[12];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
