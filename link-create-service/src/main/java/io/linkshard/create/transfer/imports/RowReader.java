package io.linkshard.create.transfer.imports;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.Json;
import io.linkshard.common.code.ShortCode;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Problem;
import io.linkshard.create.transfer.spreadsheet.CellValues;
import io.linkshard.create.transfer.spreadsheet.DateParser;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.text.Normalizer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Reads the links out of rows. It only turns cells into the API's fields, which are then validated as the API's are. */
final class RowReader {
    /** A row's own link and its aliases. */
    static final int MAX_LINKS = 16;

    private static final Set<String> TOTALS = Set.of("total", "totals", "grandtotal", "sum", "合计", "总计");
    private static final Set<String> DISABLED_STATUSES = Set.of(
            "disabled",
            "inactive",
            "paused",
            "banned",
            "blocked",
            "deleted",
            "damaged",
            "禁用",
            "停用",
            "已禁用",
            "已停用",
            "已删除");

    /** Each guess at a password costs a hash, so a file must not choose a ruinous cost. */
    private static final Pattern PASSWORD_HASH =
            Pattern.compile("\\{bcrypt}\\$2[aby]\\$(0[4-9]|1[0-2])\\$[./A-Za-z0-9]{53}");

    /** What a spreadsheet leaves of a code such as 007 or 12e3. */
    private static final Pattern NUMBER = Pattern.compile("-?[\\d.,]+(E[+-]\\d+)?");

    /** A unit in brackets, or a rule drawn with dashes. */
    private static final Pattern FILLER = Pattern.compile("[-=\\s]*|\\s*[(\\[][^\\d]{0,20}[)\\]]\\s*");

    private static final char REPLACEMENT_CHARACTER = 0xFFFD;

    /** The request's fields that have rules of their own here. Every other is read by its type. */
    private static final Set<ImportField> SPECIAL = Set.of(
            ImportField.URL,
            ImportField.FALLBACK_URL,
            ImportField.CODE,
            ImportField.DOMAIN,
            ImportField.GROUP,
            ImportField.PASSWORD,
            ImportField.TAGS,
            ImportField.EXPIRES_AT);

    private final ImportPlan plan;

    /** The mapped fields that are read by their type. */
    private final SortedMap<ImportField, Class<?>> plainFields = new TreeMap<>(ImportField.REQUEST_TYPES);

    private final DateParser dates;

    /** Our own export is ownExport, down to the spaces around a title. */
    private final boolean ownExport;

    RowReader(ImportPlan plan) {
        this.plan = plan;
        plainFields
                .keySet()
                .removeIf(field -> SPECIAL.contains(field) || !plan.columns().containsKey(field));
        dates = new DateParser(plan.dateOrder(), plan.zone());
        ownExport = plan.columns().containsKey(ImportField.USED_CLICKS)
                && plan.columns().containsKey(ImportField.PASSWORD_HASH);
    }

    /**
     * None for a row of totals or of units, or a repeated header.
     *
     * @throws ApiException naming each cell that cannot be read
     */
    List<RowLink> read(SheetRow row) {
        String url = address(row, ImportField.URL);
        if (!CellValues.isUrl(url) && isNoData(row)) {
            return List.of();
        }
        // A comma in a URL that was not quoted would otherwise cut it short and shift every cell after it.
        if (row.cells().size() > plan.room()) {
            throw new ApiException(ErrorType.INVALID_INPUT, Message.of("imports.too-many-cells"));
        }
        if (plan.strict() && ResultFile.isUnmended(plan.header(), row)) {
            throw new ApiException(ErrorType.INVALID_INPUT, Message.of("imports.unmended-row"));
        }
        return new RowParser(row).links(url);
    }

    /** Whether the row brings along an old code whose link has expired. */
    boolean movesInExpired(SheetRow row, Instant now) {
        try {
            String expiry = text(row, ImportField.EXPIRES_AT);
            return !CellValues.meansNone(expiry)
                    && !expiry(expiry).isAfter(now)
                    && read(row).stream().anyMatch(link -> link.body().has("code"));
        } catch (IllegalArgumentException | ApiException e) {
            return false; // The row will fail with an error of its own.
        }
    }

    private Instant expiry(String cell) {
        return plan.endOfDay() ? dates.parseEnd(cell) : dates.parse(cell);
    }

    /** The host that the row's link used to be on. */
    @Nullable
    String hostOf(SheetRow row) {
        String domain = text(row, ImportField.DOMAIN);
        OldShortLink old = OldShortLink.parse(address(row, ImportField.SHORT_URL));
        return !domain.isEmpty() ? domain : old == null ? null : old.host();
    }

    private boolean isNoData(SheetRow row) {
        String first =
                row.cells().stream().filter(cell -> !cell.isBlank()).findFirst().orElse("");
        return row.cells().equals(plan.header())
                || row.cells().stream().allMatch(cell -> FILLER.matcher(cell).matches())
                // Where one URL serves every row, a row that begins with Sum is a person's.
                || (!plan.defaults().has("url")
                        && plan.urlTemplate() == null
                        && first.length() < 20
                        && TOTALS.contains(KnownHeadings.normalize(first)));
    }

    private String text(SheetRow row, ImportField field) {
        Integer column = plan.columns().get(field);
        return column == null ? "" : row.text(column);
    }

    private String address(SheetRow row, ImportField field) {
        Integer column = plan.columns().get(field);
        return column == null ? "" : row.address(column);
    }

    private final class RowParser {
        private final SheetRow row;
        private final ObjectNode body = plan.defaults().deepCopy();
        private final List<Problem.FieldError> errors = new ArrayList<>();

        RowParser(SheetRow row) {
            this.row = row;
        }

        List<RowLink> links(String url) {
            destination(ImportField.URL, url);
            if (url.isEmpty() && plan.urlTemplate() != null) {
                try {
                    body.put("url", plan.urlTemplate().fill(row));
                } catch (InvalidValueException e) {
                    reject(ImportField.URL, InvalidValueException.reasonOf(e));
                }
            }
            destination(ImportField.FALLBACK_URL, address(row, ImportField.FALLBACK_URL));
            plainFields.forEach(this::readByType);
            readSpecialFields();
            Instant createdAt = numberOrDate(
                    ImportField.CREATED_AT,
                    cell -> Text.parseInstant(dates.parse(cell).toString()));
            long clicks = count(ImportField.CLICKS) + count(ImportField.IMPORTED_CLICKS);
            long used = body.has("maxClicks") ? count(ImportField.USED_CLICKS) : 0;
            String hash = passwordHash();
            List<OldShortLink> aliases = aliases();
            String code = code();
            if (!errors.isEmpty()) {
                throw ApiException.invalid(errors);
            }
            List<RowLink> links = new ArrayList<>();
            String host = hostOf(row);
            if (code != null || aliases.isEmpty()) {
                links.add(
                        new RowLink(code == null ? body : body.put("code", code), host, createdAt, clicks, used, hash));
            }
            for (OldShortLink alias : aliases) {
                if (!(alias.code().equals(code) && alias.host().equals(host))) {
                    ObjectNode same = body.deepCopy().put("code", alias.code());
                    links.add(new RowLink(same, alias.host(), createdAt, links.isEmpty() ? clicks : 0, used, hash));
                }
            }
            return links;
        }

        /** The API would make a host of any word, and a stray note in a list must not become a link. */
        private void destination(ImportField field, String url) {
            if (url.isEmpty()) {
                return;
            }
            if (!ownExport && url.indexOf(REPLACEMENT_CHARACTER) >= 0) {
                rejectDamaged(field);
            } else if (CellValues.isUrl(url) || url.matches("(?s)[A-Za-z][\\w+.-]*:\\S.*|(\\d+\\.){3}\\d+([:/].*)?")) {
                body.put(field.key(), url);
            } else {
                reject(field, Message.of("imports.not-a-web-address", CellValues.quote(url)));
            }
        }

        private void readByType(ImportField field, Class<?> type) {
            if (type == String.class && ownExport) {
                body.put(field.key(), row.raw(requireNonNull(plan.columns().get(field))));
            } else if (type == String.class) {
                cell(field, text -> body.put(field.key(), Normalizer.normalize(text, Normalizer.Form.NFC)));
            } else if (type == Instant.class || Number.class.isAssignableFrom(type)) {
                numberOrDate(field, text -> body.set(field.key(), TypedText.toJson(text, type, dates)));
            } else {
                cell(field, text -> body.set(field.key(), TypedText.toJson(text, type, dates)));
            }
        }

        private void readSpecialFields() {
            cell(ImportField.GROUP, text -> body.put("group", text));
            cell(ImportField.PASSWORD, text -> body.put("password", text));
            cell(ImportField.TAGS, text -> {
                Set<String> tags = new LinkedHashSet<>(TagCell.read(text));
                body.path("tags").forEach(tag -> tags.add(tag.asString()));
                return body.set("tags", Json.MAPPER.valueToTree(tags));
            });
            if (DISABLED_STATUSES.contains(text(row, ImportField.STATUS).toLowerCase(Locale.ROOT))) {
                body.put("enabled", false);
            }
            numberOrDate(
                    ImportField.EXPIRES_AT,
                    text -> body.put("expiresAt", expiry(text).toString()));
        }

        private @Nullable String passwordHash() {
            String hash = text(row, ImportField.PASSWORD_HASH);
            boolean wanted = Objects.equals(cell(ImportField.HAS_PASSWORD, CellValues::flag), true);
            if (body.has("password")) {
                return null;
            }
            if (!hash.isEmpty() && !PASSWORD_HASH.matcher(hash).matches()) {
                reject(ImportField.PASSWORD_HASH, Message.of("imports.not-a-hash"));
            } else if (hash.isEmpty() && wanted) {
                reject(ImportField.PASSWORD, Message.of("imports.password-missing"));
            }
            return hash.isEmpty() ? null : hash;
        }

        private @Nullable String code() {
            String code = requireNonNullElse(cell(ImportField.CODE, text -> text), "");
            if (!code.isEmpty()) {
                OldShortLink old =
                        OldShortLink.parse(CellValues.hasScheme(code) ? code : address(row, ImportField.SHORT_URL));
                return old != null
                                && (CellValues.hasScheme(code)
                                        || NUMBER.matcher(code).matches())
                        ? old.code().substring(old.code().lastIndexOf('/') + 1)
                        : code;
            }
            String shortUrl = address(row, ImportField.SHORT_URL);
            OldShortLink old = shortUrl.isEmpty() ? null : oldLink(ImportField.SHORT_URL, shortUrl);
            return old == null ? null : old.code();
        }

        private List<OldShortLink> aliases() {
            String cell = address(row, ImportField.ALIASES);
            if (CellValues.meansNone(cell)) {
                return List.of();
            }
            List<OldShortLink> aliases = Stream.of(cell.split("[,;|\\s]+"))
                    .flatMap(address ->
                            Stream.ofNullable(address.isEmpty() ? null : oldLink(ImportField.ALIASES, address)))
                    .toList();
            if (aliases.size() >= MAX_LINKS) {
                reject(ImportField.ALIASES, Message.of("imports.too-many-aliases", (MAX_LINKS - 1)));
            }
            return aliases;
        }

        /** A bare code will do too. */
        private @Nullable OldShortLink oldLink(ImportField field, String address) {
            OldShortLink old = !address.contains("/") && ShortCode.parseOrNull(address) != null
                    ? new OldShortLink("", address)
                    : OldShortLink.parse(address);
            if (old == null) {
                reject(field, Message.of("imports.not-a-short-link", CellValues.quote(address)));
            }
            return old;
        }

        private long count(ImportField field) {
            return requireNonNullElse(numberOrDate(field, CellValues::count), 0L);
        }

        /** A number or a date, for which "n/a" and the like mean none. */
        private <T> @Nullable T numberOrDate(ImportField field, Function<String, T> parser) {
            return CellValues.meansNone(text(row, field)) ? null : cell(field, parser);
        }

        /** Null for a cell that is empty or faulty. */
        private <T> @Nullable T cell(ImportField field, Function<String, T> parser) {
            String text = text(row, field);
            if (!ownExport && text.indexOf(REPLACEMENT_CHARACTER) >= 0) {
                rejectDamaged(field);
                return null;
            }
            try {
                return text.isEmpty() ? null : parser.apply(text);
            } catch (IllegalArgumentException e) {
                reject(field, InvalidValueException.reasonOf(e));
                return null;
            }
        }

        private void rejectDamaged(ImportField field) {
            reject(field, Message.of("imports.damaged-character"));
        }

        private void reject(ImportField field, Message message) {
            errors.add(new Problem.FieldError(field.key(), message));
        }
    }
}
