package io.linkshard.create.transfer.spreadsheet;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The {@code _redirects} file of Netlify and Cloudflare Pages, with a row for each line: {@code /from to [status]}. A
 * rule's conditions stay in its code's cell, so that the row fails rather than redirects everybody.
 */
final class RedirectsSheet implements Sheet {
    private static final List<String> HEADINGS = List.of("domain", "code", "longUrl", "redirectStatus", "forwardPath");
    private static final Pattern SPACE = Pattern.compile("[\\s\\u00A0]+");
    private static final Pattern FROM = Pattern.compile("(?:https?://([^/]+))?/(.+?)/?", Pattern.CASE_INSENSITIVE);
    private static final Pattern STATUS = Pattern.compile("\\d{3}!?");
    private static final Pattern CONDITION = Pattern.compile("[\\w-]+=.*");

    private final Path file;
    private final Charset encoding;

    RedirectsSheet(Path file, Charset encoding) {
        this.file = file;
        this.encoding = encoding;
    }

    /** Whether the first rule has the form, and some rule is for a path: two whole URLs a line are a table. */
    static boolean begins(String start) {
        List<List<String>> rules = start.replace('\uFEFF', ' ')
                .lines()
                .map(RedirectsSheet::words)
                .filter(words -> !words.isEmpty())
                .toList();
        return !rules.isEmpty()
                && isRule(rules.get(0))
                && rules.stream()
                        .anyMatch(words -> isRule(words) && words.get(0).matches("/(?!/).*"));
    }

    @Override
    public Format format() {
        return new Format("redirects", encoding.name(), null, List.of(), null);
    }

    @Override
    public SheetRow header() {
        return SheetRow.ofHeadings(HEADINGS);
    }

    @Override
    public void read(Predicate<SheetRow> reader) throws IOException {
        try (RowLimitReader text = new RowLimitReader(file, encoding);
                BufferedReader lines = new BufferedReader(text)) {
            int number = 1;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                List<String> words = words(line);
                SheetRow row = words.isEmpty() ? null : SheetRow.of(number, cells(words), Map.of(), HEADINGS.size());
                if (row != null && !reader.test(row)) {
                    return;
                }
                text.startRow(++number);
            }
        }
    }

    @Override
    public void close() {}

    private static List<String> words(String line) {
        return Stream.of(SPACE.split(line))
                .map(CellValues::trim)
                .filter(word -> !word.isEmpty())
                .takeWhile(word -> !word.startsWith("#"))
                .toList();
    }

    private static boolean isRule(List<String> words) {
        return isAddress(words.get(0))
                && words.stream()
                        .skip(1)
                        .filter(word -> !CONDITION.matcher(word).matches())
                        .limit(1)
                        .anyMatch(RedirectsSheet::isAddress);
    }

    private static boolean isAddress(String word) {
        return word.startsWith("/") || CellValues.hasScheme(word);
    }

    private static List<String> cells(List<String> words) {
        String url = "";
        String status = "";
        List<String> conditions = new ArrayList<>();
        for (String word : words.subList(1, words.size())) {
            if (url.isEmpty() && !CONDITION.matcher(word).matches()) {
                url = word;
            } else if (status.isEmpty() && STATUS.matcher(word).matches()) {
                // For a GET, 303 is 302.
                status = word.startsWith("303") ? "302" : word.substring(0, 3);
            } else {
                conditions.add(word);
            }
        }
        Matcher from = FROM.matcher(words.get(0));
        String host = from.matches() && from.group(1) != null ? from.group(1) : "";
        String code = from.matches() ? from.group(2) : words.get(0);
        boolean forwardsPath = code.endsWith("/*") && url.endsWith("/:splat");
        if (forwardsPath) {
            code = code.substring(0, code.length() - "/*".length());
            url = url.substring(0, url.length() - "/:splat".length());
        }
        conditions.add(0, code);
        return List.of(host, String.join(" ", conditions), url, status, forwardsPath ? "true" : "");
    }
}
