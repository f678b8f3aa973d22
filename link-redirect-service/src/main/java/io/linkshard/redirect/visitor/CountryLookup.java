package io.linkshard.redirect.visitor;

import io.linkshard.common.geo.GeoDatabase;
import org.springframework.stereotype.Component;

/** The visitor's country, for rules: from a trusted proxy's header, or else from the MMDB file. */
@Component
public final class CountryLookup {
    private final GeoDatabase database;

    CountryLookup(VisitorSettings settings) {
        database = new GeoDatabase(settings.geo().database());
    }

    /** An ISO 3166 code in upper case, or empty if it is not known. */
    public String of(Visitor visitor) {
        String fromProxy = visitor.country();
        return fromProxy != null
                ? fromProxy
                : database.locate(visitor.address()).country();
    }
}
