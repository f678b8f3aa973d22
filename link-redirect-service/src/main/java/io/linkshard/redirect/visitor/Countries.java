package io.linkshard.redirect.visitor;

import io.linkshard.common.geo.GeoDatabase;
import com.maxmind.db.CHMCache;
import com.maxmind.db.Reader;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The visitor's country, for rules: from a trusted proxy's header, or else from the MMDB file. */
@Component
public final class Countries {
    private final GeoDatabase database;

    Countries(VisitorSettings settings) {
        database = new GeoDatabase(settings.geo().database());
    }

    /** An ISO 3166 code in upper case, or empty if it is not known. */
    public String of(Visitor visitor) {
        String fromProxy = visitor.country();
        return fromProxy != null ? fromProxy : database.locate(visitor.address()).country();
    }
}
