package io.linkshard.create.transfer.imports;

import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.group.Group;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.transfer.spreadsheet.CellValues;
import io.linkshard.create.transfer.spreadsheet.DateParser;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.web.util.HtmlUtils;

/** Mends the cells that a link can do without, so that a fault in one of them never costs the link. */
final class CosmeticCells {
    /** How databases export a missing value. "Null" is a surname. */
    private static final Set<String> NULLS = Set.of("NULL", "null", "\\N");

    private static final Pattern ZERO_DATE = Pattern.compile("0000-00-00([ T]00:00(:00(\\.0+)?)?Z?)?");
    private static final Pattern ENTITY = Pattern.compile("&#?\\w{1,10};");
    private static final Pattern DAMAGED = Pattern.compile("[\\uFFFD\\x00\\p{Cs}]");
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}+");

    enum Repair {
        CUT,
        DROPPED
    }

    private final ImportPlan plan;
    private final DateParser dates;

    CosmeticCells(ImportPlan plan) {
        this.plan = plan;
        dates = plan.dates();
    }

    /** @param losses hears of each cell that has lost some of what it said */
    SheetRow mend(SheetRow row, BiConsumer<ImportField, Repair> losses) {
        List<String> cells = new ArrayList<>(row.cells());
        plan.columns().forEach((field, column) -> {
            String text = row.text(column);
            if (!text.isEmpty() && !isKept(field, column)) {
                String mended = mend(field, text, row, repair -> losses.accept(field, repair));
                if (!mended.equals(text)) {
                    cells.set(column, mended);
                }
            }
        });
        return new SheetRow(row.number(), cells, row.links(), row.room());
    }

    /** A column can serve as the code or the destination and also as the title. */
    private boolean isKept(ImportField field, int column) {
        return Objects.equals(plan.columns().get(ImportField.URL), column)
                || (Objects.equals(plan.columns().get(ImportField.CODE), column) && !field.equals(ImportField.CODE));
    }

    private String mend(ImportField field, String text, SheetRow row, Consumer<Repair> loss) {
        if (field.equals(ImportField.CODE)) {
            return text.equals("\\N") ? "" : text; // "null" is a valid code.
        } else if (NULLS.contains(text)) {
            return "";
        } else if (field.equals(ImportField.TITLE)) {
            return cut(unescape(text), LinkOptions.MAX_TITLE, "…", loss);
        } else if (field.equals(ImportField.GROUP)) {
            return label(text, Group.MAX_NAME, loss);
        } else if (field.equals(ImportField.TAGS)) {
            return tags(text, loss);
        } else if (field.equals(ImportField.CREATED_AT)) {
            return CellValues.meansNone(text) ? "" : orDropped(text, this::checkCreation, loss);
        } else if (field.equals(ImportField.CLICKS) || field.equals(ImportField.IMPORTED_CLICKS)) {
            return CellValues.meansNone(text) ? "" : orDropped(text, CellValues::count, loss);
        } else if (field.equals(ImportField.EXTERNAL_ID) && bringsCode(row)) {
            // Half an id could be another's. And where there is no code, the id is all that tells the links apart.
            return orDropped(text, id -> Text.withinLength(id, LinkOptions.MAX_EXTERNAL_ID), loss);
        }
        return ImportField.DATES.contains(field) && ZERO_DATE.matcher(text).matches() ? "" : text;
    }

    private boolean bringsCode(SheetRow row) {
        return !plan.text(row, ImportField.CODE).isEmpty()
                || !plan.address(row, ImportField.SHORT_URL).isEmpty();
    }

    private void checkCreation(String text) {
        // While the file is still being read, a later date may settle the order of day and month.
        if (dates.order() != null || DateParser.evidence(text) != DateParser.Evidence.AMBIGUOUS) {
            Text.parseInstant(dates.parse(text).toString());
        }
    }

    private String tags(String cell, Consumer<Repair> loss) {
        if (orDropped(cell, TagCell::read, loss).isEmpty()) {
            return "";
        }
        List<String> tags = TagCell.read(cell).stream()
                .map(tag -> label(tag, LinkOptions.MAX_TAG, loss))
                .filter(tag -> !tag.isEmpty())
                .distinct()
                .toList();
        Set<String> kept = new LinkedHashSet<>();
        plan.defaults().path("tags").forEach(tag -> kept.add(tag.asString()));
        for (String tag : tags) {
            if (kept.size() < LinkOptions.MAX_TAGS) {
                kept.add(tag);
            } else if (!kept.contains(tag)) {
                loss.accept(Repair.CUT);
            }
        }
        return TagCell.write(tags.stream().filter(kept::contains).toList());
    }

    private static String label(String text, int maxLength, Consumer<Repair> loss) {
        return CellValues.trim(cut(CONTROL.matcher(text).replaceAll(" "), maxLength, "", loss));
    }

    private static String cut(String text, int maxLength, String mark, Consumer<Repair> loss) {
        String legible = DAMAGED.matcher(text).replaceAll("");
        String normal = Normalizer.normalize(legible, Normalizer.Form.NFC);
        boolean tooLong = normal.codePointCount(0, normal.length()) > maxLength;
        if (tooLong || legible.length() < text.length()) {
            loss.accept(Repair.CUT);
        }
        return tooLong ? normal.substring(0, normal.offsetByCodePoints(0, maxLength - mark.length())) + mark : normal;
    }

    /** Shorteners copy titles from pages as HTML. Only whole references count, since a title is often a URL. */
    private static String unescape(String title) {
        return ENTITY.matcher(title)
                .replaceAll(entity -> Matcher.quoteReplacement(HtmlUtils.htmlUnescape(entity.group())));
    }

    private static String orDropped(String text, Consumer<String> check, Consumer<Repair> loss) {
        try {
            check.accept(text);
            return text;
        } catch (IllegalArgumentException e) {
            loss.accept(Repair.DROPPED);
            return "";
        }
    }
}
