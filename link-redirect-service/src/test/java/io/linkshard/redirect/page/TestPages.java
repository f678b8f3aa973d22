package io.linkshard.redirect.page;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Makes pages for the tests of other packages. */
public final class TestPages {
    private TestPages() {}

    public static Pages builtIn() {
        try {
            return new Pages(new PageSettings(""));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
