package io.linkshard.create.transfer.imports;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.Json;
import io.linkshard.common.code.ShortCode;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Fields;
import io.linkshard.create.platform.problem.Problem;
import io.linkshard.create.transfer.spreadsheet.Dates;
import io.linkshard.create.transfer.spreadsheet.Row;
import io.linkshard.create.transfer.spreadsheet.Values;
import java.text.Normalizer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads the links out of rows. It only spells cells as the API's fields; the API's own checks then judge them. */
final class RowReader {
    /** A row's own link and its aliases. */
    static final int MAX_LINKS = 16;

    private static final Set<String> TOTALS = Set.of("total", "totals", "grandtotal", "sum", "合计", "总计");
    private static final Set<String> SWITCHED_OFF = Set.of(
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

    private static final char BROKEN = 0xFFFD;

    private final Plan plan;
    private final Dates dates;

    /** Our own export is exact, down to the spaces around a title. */
    private final boolean exact;

    RowReader(Plan plan) {
        this.plan = plan;
        dates = new Dates(plan.dateOrder(), plan.zone());
        exact = plan.columns().containsKey(Field.USED_CLICKS) && plan.columns().containsKey(Field.PASSWORD_HASH);
    }

    /**
     * None for a row of totals or of units, or a repeated header.
     *
     * @throws ApiException naming each cell that cannot be read
     */
    List<RowLink> read(Row row) {
        String url = address(row, Field.URL);
        if (!Values.isUrl(url) && isNoData(row)) {
            return List.of();
        }
        // A comma in a URL that was not quoted would otherwise cut it short and shift every cell after it.
        if (row.cells().size() > plan.room()) {
            throw new ApiException(ErrorType.INVALID_INPUT, Message.of("imports.too-many-cells"));
        }
        if (plan.strict() && ResultFile.isUnmended(plan.header(), row)) {
            throw new ApiException(
                    ErrorType.INVALID_INPUT,
                    "The row has a cell under no heading, so a delimiter may have cut its URL short."
                            + " Move that text to the cell it belongs in, or give its column a heading.");
        }
        return new Reading(row).links(url);
    }

    /** Whether the row brings along an old code whose link has expired. */
    boolean movesInExpired(Row row, Instant now) {
        try {
            String expiry = text(row, Field.EXPIRES_AT);
            return !Values.isNothing(expiry)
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
    String hostOf(Row row) {
        String domain = text(row, Field.DOMAIN);
        OldLink old = OldLink.parse(address(row, Field.SHORT_URL));
        return !domain.isEmpty() ? domain : old == null ? null : old.host();
    }

    private boolean isNoData(Row row) {
        String first =
                row.cells().stream().filter(cell -> !cell.isBlank()).findFirst().orElse("");
        return row.cells().equals(plan.header())
                || row.cells().stream().allMatch(cell -> FILLER.matcher(cell).matches())
                // Where one URL serves every row, a row that begins with Sum is a person's.
                || (!plan.defaults().has("url") && first.length() < 20 && TOTALS.contains(Headings.normalize(first)));
    }

    private String text(Row row, Field field) {
        Integer column = plan.columns().get(field);
        return column == null ? "" : row.text(column);
    }

    private String address(Row row, Field field) {
        Integer column = plan.columns().get(field);
        return column == null ? "" : row.address(column);
    }

    private final class Reading {
        private final Row row;
        private final ObjectNode body = plan.defaults().deepCopy();
        private final List<Problem.FieldError> errors = new ArrayList<>();

        Reading(Row row) {
            this.row = row;
        }

        List<RowLink> links(String url) {
            destination(Field.URL, url);
            destination(Field.FALLBACK_URL, address(row, Field.FALLBACK_URL));
            texts();
            options();
            Instant createdAt = figure(
                    Field.CREATED_AT,
                    cell -> Fields.parseInstant(dates.parse(cell).toString()));
            long clicks = count(Field.CLICKS) + count(Field.IMPORTED_CLICKS);
            long used = body.has("maxClicks") ? count(Field.USED_CLICKS) : 0;
            String hash = passwordHash();
            List<OldLink> aliases = aliases();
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
            for (OldLink alias : aliases) {
                if (!(alias.code().equals(code) && alias.host().equals(host))) {
                    ObjectNode same = body.deepCopy().put("code", alias.code());
                    links.add(new RowLink(same, alias.host(), createdAt, links.isEmpty() ? clicks : 0, used, hash));
                }
            }
            return links;
        }

        /** The API would make a host of any word, and a stray note in a list must not become a link. */
        private void destination(Field field, String url) {
            if (url.isEmpty()) {
                return;
            }
            if (!exact && url.indexOf(BROKEN) >= 0) {
                rejectBroken(field);
            } else if (Values.isUrl(url) || url.matches("(?s)[A-Za-z][\\w+.-]*:\\S.*|(\\d+\\.){3}\\d+([:/].*)?")) {
                body.put(field.key(), url);
            } else {
                reject(field, Message.of("imports.not-a-web-address", Values.quote(url)));
            }
        }

        private void texts() {
            for (Field field : List.of(Field.TITLE, Field.EXTERNAL_ID)) {
                Integer column = plan.columns().get(field);
                if (exact && column != null) {
                    body.put(field.key(), row.raw(column));
                } else {
                    cell(field, text -> body.put(field.key(), Normalizer.normalize(text, Normalizer.Form.NFC)));
                }
            }
            cell(Field.GROUP, text -> body.put("group", text));
            cell(Field.PASSWORD, text -> body.put("password", text));
            cell(Field.TAGS, text -> {
                Set<String> tags = new LinkedHashSet<>(TagCell.read(text));
                body.path("tags").forEach(tag -> tags.add(tag.asString()));
                return body.set("tags", Json.MAPPER.valueToTree(tags));
            });
        }

        private void options() {
            for (Field field : List.of(Field.ENABLED, Field.FORWARD_QUERY, Field.CONFIRM)) {
                cell(field, text -> body.put(field.key(), Values.flag(text)));
            }
            if (SWITCHED_OFF.contains(text(row, Field.STATUS).toLowerCase(Locale.ROOT))) {
                body.put("enabled", false);
            }
            figure(
                    Field.STARTS_AT,
                    text -> body.put("startsAt", dates.parse(text).toString()));
            figure(Field.EXPIRES_AT, text -> body.put("expiresAt", expiry(text).toString()));
            figure(Field.MAX_CLICKS, text -> body.put("maxClicks", Values.count(text)));
            figure(Field.REDIRECT_STATUS, text -> body.put("redirectStatus", (int) Math.min(999, Values.count(text))));
            for (Field field : List.of(Field.RULES, Field.VARIANTS)) {
                cell(field, text -> body.set(field.key(), json(text)));
            }
        }

        private @Nullable String passwordHash() {
            String hash = text(row, Field.PASSWORD_HASH);
            boolean wanted = Objects.equals(cell(Field.HAS_PASSWORD, Values::flag), true);
            if (body.has("password")) {
                return null;
            }
            if (!hash.isEmpty() && !PASSWORD_HASH.matcher(hash).matches()) {
                reject(Field.PASSWORD_HASH, Message.of("imports.not-a-hash"));
            } else if (hash.isEmpty() && wanted) {
                reject(Field.PASSWORD, Message.of("imports.password-missing"));
            }
            return hash.isEmpty() ? null : hash;
        }

        private @Nullable String code() {
            String code = requireNonNullElse(cell(Field.CODE, text -> text), "");
            if (!code.isEmpty()) {
                OldLink old = OldLink.parse(Values.hasScheme(code) ? code : address(row, Field.SHORT_URL));
                return old != null
                                && (Values.hasScheme(code)
                                        || NUMBER.matcher(code).matches())
                        ? old.code().substring(old.code().lastIndexOf('/') + 1)
                        : code;
            }
            String shortUrl = address(row, Field.SHORT_URL);
            OldLink old = shortUrl.isEmpty() ? null : old(Field.SHORT_URL, shortUrl);
            return old == null ? null : old.code();
        }

        private List<OldLink> aliases() {
            String cell = address(row, Field.ALIASES);
            if (Values.isNothing(cell)) {
                return List.of();
            }
            List<OldLink> aliases = Stream.of(cell.split("[,;|\\s]+"))
                    .flatMap(address -> Stream.ofNullable(address.isEmpty() ? null : old(Field.ALIASES, address)))
                    .toList();
            if (aliases.size() >= MAX_LINKS) {
                reject(Field.ALIASES, Message.of("imports.too-many-aliases", (MAX_LINKS - 1)));
            }
            return aliases;
        }

        /** A bare code will do too. */
        private @Nullable OldLink old(Field field, String address) {
            OldLink old = ShortCode.parseOrNull(address) != null ? new OldLink("", address) : OldLink.parse(address);
            if (old == null) {
                reject(field, Message.of("imports.not-a-short-link", Values.quote(address)));
            }
            return old;
        }

        private long count(Field field) {
            return requireNonNullElse(figure(field, Values::count), 0L);
        }

        /** A number or a date, for which "n/a" and the like mean none. */
        private <T> @Nullable T figure(Field field, Function<String, T> parser) {
            return Values.isNothing(text(row, field)) ? null : cell(field, parser);
        }

        /** Null for a cell that is empty or faulty. */
        private <T> @Nullable T cell(Field field, Function<String, T> parser) {
            String text = text(row, field);
            if (!exact && text.indexOf(BROKEN) >= 0) {
                rejectBroken(field);
                return null;
            }
            try {
                return text.isEmpty() ? null : parser.apply(text);
            } catch (IllegalArgumentException e) {
                reject(field, InvalidValueException.reasonOf(e));
                return null;
            }
        }

        private void rejectBroken(Field field) {
            reject(field, Message.of("imports.damaged-character"));
        }

        private void reject(Field field, Message message) {
            errors.add(new Problem.FieldError(field.key(), message));
        }
    }

    private static JsonNode json(String text) {
        try {
            return Json.MAPPER.readTree(text);
        } catch (JacksonException e) {
            throw new InvalidValueException(Message.of("imports.not-json"), e);
        }
    }
}
