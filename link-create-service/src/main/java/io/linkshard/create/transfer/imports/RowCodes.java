package io.linkshard.create.transfer.imports;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.code.ShortCode;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.transfer.spreadsheet.CellValues;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the codes and the host that a row's links had at the old shortener. A fault is an InvalidValueException. */
final class RowCodes {
    /** What a spreadsheet leaves of a code such as 007 or 12e3. */
    private static final Pattern NUMBER = Pattern.compile("-?[\\d.,]+(E[+-]\\d+)?");

    /** A wildcard, a placeholder or a condition, as in a {@code _redirects} file. */
    private static final Pattern RULE = Pattern.compile("\\*|(^|/):|\\s[\\w-]+=");

    private final ImportPlan plan;

    RowCodes(ImportPlan plan) {
        this.plan = plan;
    }

    @Nullable
    String host(SheetRow row) {
        String domain = plan.text(row, ImportField.DOMAIN);
        OldShortLink old = OldShortLink.parse(plan.address(row, ImportField.SHORT_URL));
        return !domain.isEmpty() ? domain : old == null ? null : old.host();
    }

    /** @param cell of the code's column, and not empty */
    String code(String cell, SheetRow row) {
        boolean isAddress = CellValues.hasScheme(cell);
        OldShortLink old = OldShortLink.parse(isAddress ? cell : plan.address(row, ImportField.SHORT_URL));
        if (old != null && (isAddress || NUMBER.matcher(cell).matches())) {
            return isAddress && plan.tidy()
                    ? old.code()
                    : old.code().substring(old.code().lastIndexOf('/') + 1);
        }
        if (RULE.matcher(cell).find() && ShortCode.parseOrNull(cell) == null) {
            throw new InvalidValueException(Message.of("imports.code-is-a-rule", CellValues.quote(cell)));
        }
        // Shlink's export escapes its codes as a path would. No code holds a percent sign itself.
        return requireNonNullElse(OldShortLink.decode(cell), cell);
    }

    static List<OldShortLink> aliases(String cell) {
        if (CellValues.meansNone(cell)) {
            return List.of();
        }
        List<OldShortLink> aliases = Stream.of(cell.split("[,;|\\s]+"))
                .filter(address -> !address.isEmpty())
                .map(RowCodes::oldLink)
                .toList();
        if (aliases.size() >= RowReader.MAX_LINKS) {
            throw new InvalidValueException(Message.of("imports.too-many-aliases", RowReader.MAX_LINKS - 1));
        }
        return aliases;
    }

    /** A bare code will do too, but what stands before a slash is a host, as in bit.ly/abc. */
    static OldShortLink oldLink(String address) {
        OldShortLink old = !address.contains("/") && ShortCode.parseOrNull(address) != null
                ? new OldShortLink("", address)
                : OldShortLink.parse(address);
        if (old == null) {
            throw new InvalidValueException(Message.of("imports.not-a-short-link", CellValues.quote(address)));
        }
        return old;
    }
}
