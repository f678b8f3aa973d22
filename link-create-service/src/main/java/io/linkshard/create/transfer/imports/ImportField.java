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
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a column can mean: a field of the API's create request, or a fact about a link's earlier life. A field that is
 * added to the request can be imported with no change here.
 *
 * @param key as in the API: {@code externalId}
 */
public record ImportField(String key) implements Comparable<ImportField> {
    static final ImportField URL = new ImportField("url");
    static final ImportField CODE = new ImportField("code");
    /** The link's old address, which gives its code and its domain. */
    static final ImportField SHORT_URL = new ImportField("shortUrl");
    /** Further old addresses, each of which becomes a link of its own. */
    static final ImportField ALIASES = new ImportField("aliases");

    static final ImportField DOMAIN = new ImportField("domain");
    static final ImportField TITLE = new ImportField("title");
    static final ImportField GROUP = new ImportField("group");
    static final ImportField TAGS = new ImportField("tags");
    static final ImportField EXTERNAL_ID = new ImportField("externalId");
    static final ImportField CREATED_AT = new ImportField("createdAt");
    static final ImportField CLICKS = new ImportField("clicks");
    static final ImportField IMPORTED_CLICKS = new ImportField("importedClicks");
    static final ImportField STATUS = new ImportField("status");
    static final ImportField ENABLED = new ImportField("enabled");
    static final ImportField STARTS_AT = new ImportField("startsAt");
    static final ImportField EXPIRES_AT = new ImportField("expiresAt");
    static final ImportField FALLBACK_URL = new ImportField("fallbackUrl");
    static final ImportField REDIRECT_STATUS = new ImportField("redirectStatus");
    static final ImportField FORWARD_QUERY = new ImportField("forwardQuery");
    static final ImportField MAX_CLICKS = new ImportField("maxClicks");
    static final ImportField USED_CLICKS = new ImportField("usedClicks");
    static final ImportField PASSWORD = new ImportField("password");
    static final ImportField HAS_PASSWORD = new ImportField("hasPassword");
    static final ImportField PASSWORD_HASH = new ImportField("passwordHash");
    static final ImportField CONFIRM = new ImportField("confirm");
    static final ImportField RULES = new ImportField("rules");
    static final ImportField VARIANTS = new ImportField("variants");

    /** The fields of the first release. Never reorder them: their order is part of every import's seed. */
    static final List<ImportField> LEGACY = List.of(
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

    private static final Map<String, Integer> POSITIONS =
            LEGACY.stream().collect(Collectors.toMap(ImportField::key, LEGACY::indexOf));

    /** The create request's fields and their types, without those that say how a code is generated. */
    static final SortedMap<ImportField, Class<?>> REQUEST_TYPES = requestTypes();

    static final List<ImportField> DATES = Stream.concat(
                    Stream.of(CREATED_AT),
                    REQUEST_TYPES.keySet().stream().filter(field -> REQUEST_TYPES.get(field) == Instant.class))
            .toList();

    private static final List<ImportField> ALL = Stream.concat(LEGACY.stream(), REQUEST_TYPES.keySet().stream())
            .distinct()
            .toList();
    private static final Set<ImportField> OF_OLD_LINKS =
            Set.of(CODE, SHORT_URL, ALIASES, DOMAIN, CREATED_AT, CLICKS, IMPORTED_CLICKS, STATUS, ENABLED, USED_CLICKS);

    public static List<ImportField> all() {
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
    static ImportField ofStoredName(String name) {
        return new ImportField(Pattern.compile("_(.)")
                .matcher(name.toLowerCase(Locale.ROOT))
                .replaceAll(initial -> initial.group(1).toUpperCase(Locale.ROOT)));
    }

    @Override
    public int compareTo(ImportField other) {
        int order = Integer.compare(position(), other.position());
        return order != 0 ? order : key.compareTo(other.key);
    }

    private int position() {
        return POSITIONS.getOrDefault(key, LEGACY.size());
    }

    private static SortedMap<ImportField, Class<?>> requestTypes() {
        SortedMap<ImportField, Class<?>> types = new TreeMap<>();
        for (RecordComponent component : LinkInput.class.getRecordComponents()) {
            if (!Set.of("strategy", "alphabet", "length", "reuse").contains(component.getName())) {
                types.put(new ImportField(component.getName()), component.getType());
            }
        }
        return Collections.unmodifiableSortedMap(types);
    }
}
