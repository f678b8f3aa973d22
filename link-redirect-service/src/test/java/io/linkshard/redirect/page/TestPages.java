package io.linkshard.redirect.page;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Makes pages for the tests of other packages. */
public final class TestPages {
    private TestPages() {}

    public static VisitorPages builtIn() {
        try {
            return new VisitorPages(new PageSettings(""));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
