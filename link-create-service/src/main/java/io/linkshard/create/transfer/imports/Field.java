package io.linkshard.create.transfer.imports;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.linkshard.create.link.input.LinkInput;
import java.lang.reflect.RecordComponent;
import java.net.URL;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a column can mean: a field of the API's create request, or a fact about a link's earlier life. A field that is
 * added to the request can be imported with no change here.
 *
 * @param key as in the API: {@code externalId}
 */
public record Field(String key) implements Comparable<Field> {
    static final Field URL = new Field("url");
    static final Field CODE = new Field("code");
    /** The link's old address, which gives its code and its domain. */
    static final Field SHORT_URL = new Field("shortUrl");
    /** Further old addresses, each of which becomes a link of its own. */
    static final Field ALIASES = new Field("aliases");

    static final Field DOMAIN = new Field("domain");
    static final Field TITLE = new Field("title");
    static final Field GROUP = new Field("group");
    static final Field TAGS = new Field("tags");
    static final Field EXTERNAL_ID = new Field("externalId");
    static final Field CREATED_AT = new Field("createdAt");
    static final Field CLICKS = new Field("clicks");
    static final Field IMPORTED_CLICKS = new Field("importedClicks");
    static final Field STATUS = new Field("status");
    static final Field ENABLED = new Field("enabled");
    static final Field STARTS_AT = new Field("startsAt");
    static final Field EXPIRES_AT = new Field("expiresAt");
    static final Field FALLBACK_URL = new Field("fallbackUrl");
    static final Field REDIRECT_STATUS = new Field("redirectStatus");
    static final Field FORWARD_QUERY = new Field("forwardQuery");
    static final Field MAX_CLICKS = new Field("maxClicks");
    static final Field USED_CLICKS = new Field("usedClicks");
    static final Field PASSWORD = new Field("password");
    static final Field HAS_PASSWORD = new Field("hasPassword");
    static final Field PASSWORD_HASH = new Field("passwordHash");
    static final Field CONFIRM = new Field("confirm");
    static final Field RULES = new Field("rules");
    static final Field VARIANTS = new Field("variants");

    /** The fields of the first release. Never reorder them: their order is part of every import's seed. */
    static final List<Field> LEGACY = List.of(
            URL,
            CODE,
            SHORT_URL,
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
            VARIANTS);

    /** The create request's fields and their types, without those that say how a code is generated. */
    static final SortedMap<Field, Class<?>> REQUEST_TYPES = requestTypes();

    static final List<Field> DATES = Stream.concat(
                    Stream.of(CREATED_AT),
                    REQUEST_TYPES.keySet().stream().filter(field -> REQUEST_TYPES.get(field) == Instant.class))
            .toList();

    private static final List<Field> ALL = Stream.concat(LEGACY.stream(), REQUEST_TYPES.keySet().stream())
            .distinct()
            .toList();
    private static final Set<Field> OF_OLD_LINKS =
            Set.of(CODE, SHORT_URL, ALIASES, DOMAIN, CREATED_AT, CLICKS, IMPORTED_CLICKS, STATUS, ENABLED, USED_CLICKS);

    public static List<Field> all() {
        return ALL;
    }

    /** The option that names this field's column: {@code externalIdColumn}. */
    public String option() {
        return key + "Column";
    }

    /** In a list of recipients these headings describe the person, and are used only if mapped by hand. */
    boolean describesAnOldLink() {
        return OF_OLD_LINKS.contains(this);
    }

    /** As a stored plan spells it: {@code EXTERNAL_ID}. */
    @JsonValue
    String storedName() {
        return key.replaceAll("\\p{Lu}", "_$0").toUpperCase(Locale.ROOT);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Field ofStoredName(String name) {
        return new Field(Pattern.compile("_(.)")
                .matcher(name.toLowerCase(Locale.ROOT))
                .replaceAll(initial -> initial.group(1).toUpperCase(Locale.ROOT)));
    }

    @Override
    public int compareTo(Field other) {
        int order = Integer.compare(position(), other.position());
        return order != 0 ? order : key.compareTo(other.key);
    }

    private int position() {
        return LEGACY.contains(this) ? LEGACY.indexOf(this) : LEGACY.size();
    }

    private static SortedMap<Field, Class<?>> requestTypes() {
        SortedMap<Field, Class<?>> types = new TreeMap<>();
        for (RecordComponent component : LinkInput.class.getRecordComponents()) {
            if (!Set.of("strategy", "length", "reuse").contains(component.getName())) {
                types.put(new Field(component.getName()), component.getType());
            }
        }
        return Collections.unmodifiableSortedMap(types);
    }
}
