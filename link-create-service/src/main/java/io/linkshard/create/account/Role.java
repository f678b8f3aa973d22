package io.linkshard.create.account;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What a member or a key may do in a workspace. Each role includes those before it. */
public enum Role {
    VIEWER,
    EDITOR,
    OWNER;

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }
}
