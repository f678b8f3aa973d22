package io.linkshard.create.console.page.report;

import io.linkshard.create.analytics.store.Dimension;
import io.linkshard.create.analytics.store.ValueFilters;
import io.linkshard.create.console.page.PageAddress;
import io.linkshard.create.console.page.Ui;
import java.util.ArrayList;
import java.util.List;

/**
 * One value that a report is filtered by.
 *
 * @param removed the report's address without it
 */
record FilterChip(String text, String removed) {
    /** Ends an address that changes the filters, so that the next page starts at the chips, also for the keyboard. */
    static final String ANCHOR = "#filters";

    static List<FilterChip> of(Ui ui, List<Dimension> dimensions) {
        PageAddress report = BreakdownPanel.reportOf(ui);
        List<FilterChip> chips = new ArrayList<>();
        for (Dimension dimension : dimensions) {
            for (boolean excluded : List.of(false, true)) {
                String name = dimension.label() + (excluded ? ValueFilters.NOT : "");
                for (String value : report.values(name)) {
                    String text = ui.text(
                            excluded ? "stats.is-not" : "stats.is",
                            ui.text("dimension.one." + dimension.label()),
                            ValueNames.of(ui, dimension, value));
                    chips.add(new FilterChip(text, report.removing(name, value) + ANCHOR));
                }
            }
        }
        return chips;
    }
}
