package io.linkshard.create.shortdomain;

import java.util.Locale;

/** What a short domain's links begin with. */
public enum Scheme {
    HTTPS,
    HTTP;

    String inUrl() {
        return name().toLowerCase(Locale.ROOT);
    }
}
