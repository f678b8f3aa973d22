package io.linkshard.create.platform.csv;

import java.util.List;

/** Streams a table's rows to a file. */
public interface TableWriter {
    /** Null is an empty cell, a number stays a number, and anything else is written as its text. */
    void row(List<?> cells);

    /** Ends the file. Without this call it is visibly incomplete. */
    void finish();
}
