package io.linkshard.create.transfer.spreadsheet;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes a workbook's numbers out by their styles: a date in ISO order, a code with its leading zeros. */
final class NumberFormats {
    private static final MathContext EXCEL_PRECISION = new MathContext(15);
    private static final DateTimeFormatter DATE_TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
    private static final int DATE = -1;
    private static final int MAX_CODE = 255;
    private static final int DAYS_FROM_1900_TO_1904 = 1462;

    /** By style: {@link #DATE}, or the digits that a whole number is padded to. */
    private final List<Integer> kinds = new ArrayList<>();

    private final boolean from1904;

    NumberFormats(WorkbookParts parts, String part, boolean from1904) throws IOException {
        this.from1904 = from1904;
        Map<Integer, Integer> custom = new HashMap<>();
        boolean[] inCellStyles = {false};
        parts.readSmall(part, (name, xml) -> {
            String id = WorkbookParts.attribute(xml, "numFmtId");
            if (name.equals("numFmt")) {
                custom.put(Integer.parseInt(id), kindOf(WorkbookParts.attribute(xml, "formatCode")));
            } else if (name.endsWith("Xfs")) {
                inCellStyles[0] = name.equals("cellXfs");
            } else if (name.equals("xf") && inCellStyles[0]) {
                int format = id.isEmpty() ? 0 : Integer.parseInt(id);
                kinds.add(custom.getOrDefault(format, isBuiltInDate(format) ? DATE : 0));
            }
            return true;
        });
    }

    String show(String value, String style) {
        int index = style.isEmpty() ? 0 : Integer.parseInt(style);
        int kind = index < kinds.size() ? kinds.get(index) : 0;
        double number = Double.parseDouble(value);
        if (kind == DATE && number >= 0 && number < 2_900_000) {
            LocalDateTime time = DateParser.ofSerial(number + (from1904 ? DAYS_FROM_1900_TO_1904 : 0));
            String shown = DATE_TIME.format(time);
            return number < 1
                    ? time.toLocalTime().toString()
                    : time.toLocalTime().equals(LocalTime.MIDNIGHT)
                            ? time.toLocalDate().toString()
                            : shown;
        }
        String plain = value.matches("\\d+")
                ? value
                : BigDecimal.valueOf(number)
                        .round(EXCEL_PRECISION)
                        .stripTrailingZeros()
                        .toPlainString();
        return kind > plain.length() && plain.matches("\\d+") ? "0".repeat(kind - plain.length()) + plain : plain;
    }

    private static int kindOf(String code) {
        if (code.length() > MAX_CODE) {
            return 0;
        }
        if (code.matches("0{1,64}")) {
            return code.length();
        }
        String bare = code.replaceAll("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].", "");
        return bare.matches("(?is).*[ymdh].*") && !bare.matches("(?is).*(general|standard).*") ? DATE : 0;
    }

    /** The Western ones, and those of the East Asian editions. */
    private static boolean isBuiltInDate(int format) {
        return (format >= 14 && format <= 22) || (format >= 27 && format <= 36) || (format >= 50 && format <= 58);
    }
}
