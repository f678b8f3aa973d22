package io.linkshard.redirect.visitor;

import com.maxmind.db.CHMCache;
import com.maxmind.db.Reader;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The visitor's country, for rules: a trusted proxy's word, or else the MMDB file's. */
@Component
public final class Countries {
    private final @Nullable Reader database;

    Countries(VisitorSettings settings) {
        String file = settings.geo().database();
        try {
            database = file.isEmpty() ? null : new Reader(Path.of(file).toFile(), new CHMCache());
        } catch (IOException e) {
            throw new IllegalArgumentException("link.geo.database: cannot read " + file + " as an MMDB file", e);
        }
    }

    /** An ISO 3166 code in upper case, or empty if it is not known. */
    public String of(Visitor visitor) {
        String told = visitor.country();
        return told != null ? told : lookUp(visitor.address());
    }

    private String lookUp(byte[] address) {
        try {
            Map<?, ?> place = database == null ? null : database.get(InetAddress.getByAddress(address), Map.class);
            if (place == null) {
                return "";
            }
            Object code = place.get("country") instanceof Map<?, ?> country
                    ? country.get("iso_code")
                    : place.get("country_code");
            return code instanceof String text ? text : "";
        } catch (IOException | RuntimeException e) {
            // A damaged file, or one that has no IPv6: the visitor still gets the link's own destination.
            return "";
        }
    }
}
