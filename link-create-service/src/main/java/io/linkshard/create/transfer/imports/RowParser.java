package io.linkshard.create.transfer.imports;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.Json;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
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
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Turns one row's cells into the API's fields, which are then validated as the API's are. */
final class RowParser {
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
    private final DateParser dates;
    private final RowCodes codes;
    private final SheetRow row;
    private final ObjectNode body;
    private final boolean ownExport;
    private final List<Problem.FieldError> errors = new ArrayList<>();

    RowParser(ImportPlan plan, SheetRow row) {
        this.plan = plan;
        this.row = row;
        dates = plan.dates();
        codes = new RowCodes(plan);
        body = plan.defaults().deepCopy();
        ownExport = plan.readsOwnExport();
    }

    /** @throws ApiException naming each cell that cannot be read */
    List<RowLink> links() {
        String url = plan.address(row, ImportField.URL);
        destination(ImportField.URL, url);
        if (url.isEmpty() && plan.urlTemplate() != null) {
            try {
                body.put("url", plan.urlTemplate().fill(row));
            } catch (InvalidValueException e) {
                reject(ImportField.URL, InvalidValueException.reasonOf(e));
            }
        }
        destination(ImportField.FALLBACK_URL, plan.address(row, ImportField.FALLBACK_URL));
        for (ImportField field : plan.columns().keySet()) {
            Class<?> type = ImportField.REQUEST_TYPES.get(field);
            if (type != null && !SPECIAL.contains(field)) {
                readByType(field, type);
            }
        }
        readSpecialFields();
        Instant createdAt = numberOrDate(
                ImportField.CREATED_AT,
                cell -> Text.parseInstant(dates.parse(cell).toString()));
        long clicks = count(ImportField.CLICKS) + count(ImportField.IMPORTED_CLICKS);
        long used = body.has("maxClicks") ? count(ImportField.USED_CLICKS) : 0;
        String hash = passwordHash();
        List<OldShortLink> aliases = requireNonNullElse(
                parse(ImportField.ALIASES, plan.address(row, ImportField.ALIASES), RowCodes::aliases), List.of());
        String code = code();
        if (!errors.isEmpty()) {
            throw ApiException.invalid(errors);
        }
        List<RowLink> links = new ArrayList<>();
        String host = codes.host(row);
        if (code != null || aliases.isEmpty()) {
            links.add(new RowLink(code == null ? body : body.put("code", code), host, createdAt, clicks, used, hash));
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
        if (DISABLED_STATUSES.contains(plan.text(row, ImportField.STATUS).toLowerCase(Locale.ROOT))) {
            body.put("enabled", false);
        }
        numberOrDate(
                ImportField.EXPIRES_AT,
                text -> body.put("expiresAt", plan.expiry(text).toString()));
    }

    private @Nullable String passwordHash() {
        String hash = plan.text(row, ImportField.PASSWORD_HASH);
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
        if (!plan.text(row, ImportField.CODE).isEmpty()) {
            return cell(ImportField.CODE, text -> codes.code(text, row));
        }
        return parse(
                ImportField.SHORT_URL,
                plan.address(row, ImportField.SHORT_URL),
                text -> RowCodes.oldLink(text).code());
    }

    private long count(ImportField field) {
        return requireNonNullElse(numberOrDate(field, CellValues::count), 0L);
    }

    /** A number or a date, for which "n/a" and the like mean none. */
    private <T> @Nullable T numberOrDate(ImportField field, Function<String, T> parser) {
        return CellValues.meansNone(plan.text(row, field)) ? null : cell(field, parser);
    }

    /** Null for a cell that is empty or faulty. */
    private <T> @Nullable T cell(ImportField field, Function<String, T> parser) {
        String text = plan.text(row, field);
        if (!ownExport && text.indexOf(REPLACEMENT_CHARACTER) >= 0) {
            rejectDamaged(field);
            return null;
        }
        return parse(field, text, parser);
    }

    private <T> @Nullable T parse(ImportField field, String text, Function<String, T> parser) {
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
