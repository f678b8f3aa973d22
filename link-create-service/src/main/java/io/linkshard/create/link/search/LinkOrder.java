package io.linkshard.create.link.search;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonValue;
import io.linkshard.create.platform.input.Input;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The order of a list. By clicks or last click, the links that nobody has clicked come below all others, in the order
 * in which they were made.
 */
public record LinkOrder(Sort sort, boolean ascending) {
    public static final LinkOrder NEWEST_FIRST = new LinkOrder(Sort.CREATED_AT, false);

    /** Added to a clicked link's number, so that one number orders both parts of the list. It is above any time. */
    static final long CLICKED = 1L << 62;

    /** From {@code sort} and {@code order} as a request spells them. Null is the default. */
    public static LinkOrder parse(@Nullable String sort, @Nullable String order) {
        Map<String, String> values =
                Map.of("sort", requireNonNullElse(sort, ""), "order", requireNonNullElse(order, ""));
        Parameters given = Input.ofText(values, Parameters.class).valid();
        return new LinkOrder(requireNonNullElse(given.sort(), Sort.CREATED_AT), given.order() == Direction.ASC);
    }

    public record Parameters(@Nullable Sort sort, @Nullable Direction order) {}

    public enum Direction {
        DESC,
        ASC
    }

    public enum Sort {
        CREATED_AT("createdAt", "created_at"),
        CLICKS("clicks", "clicks"),
        LAST_CLICK_AT("lastClickAt", "last_click_at");

        private final String label;
        final String column;

        Sort(String label, String column) {
            this.label = label;
            this.column = column;
        }

        @JsonValue
        public String label() {
            return label;
        }
    }

    /**
     * A part of a list, in the order of one column.
     *
     * @param clicked whether its links have been clicked; null for both
     */
    record Part(Sort sort, boolean ascending, @Nullable Boolean clicked) {
        long offset() {
            return sort == Sort.CREATED_AT ? 0 : CLICKED;
        }

        boolean holds(ListPosition position) {
            return clicked == null || clicked == position.value() >= CLICKED;
        }

        Comparator<ListPosition> comparator() {
            return ascending ? ListPosition.ASCENDING : ListPosition.ASCENDING.reversed();
        }
    }

    List<Part> parts(LinkFilter filter) {
        if (sort == Sort.CREATED_AT) {
            return List.of(new Part(sort, ascending, null));
        }
        List<Part> parts = new ArrayList<>();
        if (filter.minClicks() == 0) {
            parts.add(new Part(Sort.CREATED_AT, ascending, false));
        }
        if (!filter.unclickedOnly()) {
            parts.add(ascending ? parts.size() : 0, new Part(sort, ascending, true));
        }
        return parts;
    }
}
