package io.linkshard.create.transfer.imports;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a column can mean. Most are the API's fields of a link. */
public enum Field {
    URL,
    CODE,
    /** The link's old address, which gives its code and its domain. */
    SHORT_URL,
    /** Further old addresses, each of which becomes a link of its own. */
    ALIASES,
    DOMAIN,
    TITLE,
    GROUP,
    TAGS,
    EXTERNAL_ID,
    CREATED_AT,
    CLICKS,
    IMPORTED_CLICKS,
    STATUS,
    ENABLED,
    STARTS_AT,
    EXPIRES_AT,
    FALLBACK_URL,
    REDIRECT_STATUS,
    FORWARD_QUERY,
    MAX_CLICKS,
    USED_CLICKS,
    PASSWORD,
    HAS_PASSWORD,
    PASSWORD_HASH,
    CONFIRM,
    RULES,
    VARIANTS;

    static final List<Field> DATES = List.of(CREATED_AT, STARTS_AT, EXPIRES_AT);

    private final String key = Pattern.compile("_(.)")
            .matcher(name().toLowerCase(Locale.ROOT))
            .replaceAll(initial -> initial.group(1).toUpperCase(Locale.ROOT));

    /** As in the API: {@code externalId}. */
    public String key() {
        return key;
    }

    /** The option that names this field's column: {@code externalIdColumn}. */
    public String option() {
        return key + "Column";
    }

    /** In a list of recipients these headings describe the person, and are used only if mapped by hand. */
    boolean describesAnOldLink() {
        return switch (this) {
            case CODE, SHORT_URL, ALIASES, DOMAIN, CREATED_AT, CLICKS, IMPORTED_CLICKS, STATUS, ENABLED, USED_CLICKS ->
                true;
            default -> false;
        };
    }
}
