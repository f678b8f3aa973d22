package io.linkshard.create.transfer.imports;

import java.util.ArrayList;
import java.util.List;

/** The rows that a note is about: how many, and the first few. */
final class RowNumbers {
    private static final int NAMED = 10;

    private final List<String> first = new ArrayList<>();
    private int count;
    private int last = -1;

    /** Rows come in order, and one may come several times. */
    void add(int number) {
        if (number != last && ++count <= NAMED) {
            first.add(Integer.toString(number));
        }
        last = number;
    }

    int count() {
        return count;
    }

    String firstFew() {
        return String.join(", ", first) + (count > NAMED ? ", …" : "");
    }
}
