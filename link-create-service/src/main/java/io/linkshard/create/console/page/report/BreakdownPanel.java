package io.linkshard.create.console.page.report;

import io.linkshard.create.analytics.report.Stats;
import io.linkshard.create.analytics.store.Dimension;
import io.linkshard.create.analytics.store.ValueFilters;
import io.linkshard.create.console.page.PageAddress;
import io.linkshard.create.console.page.Ui;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One breakdown: its largest rows on the report, and all of them on a page of their own. */
public final class BreakdownPanel {
    /** The parameter that names the breakdown whose every row is shown. */
    static final String ROWS = "rows";

    private static final int FIRST_ROWS = 8;
    private static final int PAGE_ROWS = 250;

    private final Ui ui;
    private final Dimension dimension;
    private final List<Stats.Share> shares;
    private final long total;
    private final long most;
    private final PageAddress report;

    /**
     * @param only the report of this value alone, and {@code without} that of all others. Null for "other".
     * @param width in percent
     */
    record Row(
            String value,
            String label,
            @Nullable String only,
            @Nullable String without,
            long clicks,
            String share,
            long width) {}

    /** @param chosenElsewhere values of the filter that are not on this page, and must outlast its form */
    record RowPage(
            List<Row> rows,
            List<String> chosenElsewhere,
            int first,
            int last,
            int count,
            @Nullable String back,
            @Nullable String next) {}

    BreakdownPanel(Ui ui, Dimension dimension, Stats stats) {
        this.ui = ui;
        this.dimension = dimension;
        shares = stats.breakdowns().getOrDefault(dimension.label(), List.of());
        total = Math.max(1, stats.clicks());
        most = shares.stream().mapToLong(Stats.Share::clicks).max().orElse(1);
        report = reportOf(ui);
    }

    /** The report's own address, whichever of its rows are being shown. */
    static PageAddress reportOf(Ui ui) {
        return ui.address().without(ROWS, "find", "page", "cursor");
    }

    public String name() {
        return dimension.label();
    }

    public int size() {
        return shares.size();
    }

    /** Whether any click has a value. */
    public boolean known() {
        return shares.stream().anyMatch(share -> !share.value().equals(dimension.whenMissing()));
    }

    /** Whether some clicks are only counted under "other". */
    public boolean folded() {
        return shares.stream().anyMatch(share -> share.value().equals(ValueNames.OTHER));
    }

    /** The values that the report is filtered to. */
    public List<String> chosen() {
        return report.values(name());
    }

    public List<Row> firstRows() {
        return shares.stream().limit(FIRST_ROWS).map(this::row).toList();
    }

    public List<Row> allRows() {
        return shares.stream().map(this::row).toList();
    }

    public boolean cutShort() {
        return size() > FIRST_ROWS;
    }

    public PageAddress everyRow() {
        return report.with(ROWS, name());
    }

    /** By the parameters {@code find} and {@code page}. */
    public RowPage page() {
        String find = lowerCase(ui.parameter("find").strip());
        List<Stats.Share> found = shares.stream()
                .filter(share -> lowerCase(share.value()).contains(find)
                        || lowerCase(ValueNames.of(ui, dimension, share.value()))
                                .contains(find))
                .toList();
        int pages = Math.max(1, (found.size() + PAGE_ROWS - 1) / PAGE_ROWS);
        String asked = ui.parameter("page");
        int page = Math.min(pages, asked.matches("[1-9]\\d{0,5}") ? Integer.parseInt(asked) : 1);
        int from = (page - 1) * PAGE_ROWS;
        List<Row> rows =
                found.stream().skip(from).limit(PAGE_ROWS).map(this::row).toList();
        return new RowPage(
                rows,
                chosen().stream()
                        .filter(value ->
                                rows.stream().noneMatch(row -> row.value().equals(value)))
                        .toList(),
                from + 1,
                from + rows.size(),
                found.size(),
                page > 1 ? ui.here("page", Integer.toString(page - 1)) : null,
                page < pages ? ui.here("page", Integer.toString(page + 1)) : null);
    }

    private Row row(Stats.Share share) {
        String value = share.value();
        boolean other = value.equals(ValueNames.OTHER);
        String not = name() + ValueFilters.NOT;
        return new Row(
                value,
                ValueNames.of(ui, dimension, value),
                other ? null : report.without(not).with(name(), value) + FilterChip.ANCHOR,
                other ? null : report.removing(name(), value).adding(not, value) + FilterChip.ANCHOR,
                share.clicks(),
                ui.percent(share.clicks() / (double) total),
                Math.max(1, 100 * share.clicks() / Math.max(1, most)));
    }

    private static String lowerCase(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
