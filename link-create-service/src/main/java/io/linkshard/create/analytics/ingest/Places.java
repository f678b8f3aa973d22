package io.linkshard.create.analytics.ingest;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.maxmind.db.CHMCache;
import com.maxmind.db.InvalidNetworkException;
import com.maxmind.db.Network;
import com.maxmind.db.Reader;
import io.linkshard.common.net.Addresses;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks networks up in an MMDB file, in MaxMind's layout (DB-IP's too) or the flat one of IPinfo and others. */
final class Places {
    /**
     * Each is empty where it is not known.
     *
     * @param city with its country, as names recur: {@code London, GB}
     */
    record Place(String country, String city) {}

    private static final Logger log = LoggerFactory.getLogger(Places.class);
    private static final Place NOWHERE = new Place("", "");

    private final @Nullable Reader database;
    private final Cache<String, Place> seen =
            Caffeine.newBuilder().maximumSize(50_000).executor(Runnable::run).build();
    private final AtomicBoolean warned = new AtomicBoolean();

    Places(GeoSettings settings) {
        String file = settings.database();
        try {
            database = file.isEmpty() ? null : new Reader(Path.of(file).toFile(), new CHMCache());
        } catch (IOException e) {
            throw new IllegalArgumentException("link.geo.database: cannot read " + file + " as an MMDB file", e);
        }
    }

    /** A proxy's word on the country stands, since it saw the whole address. A city elsewhere is then dropped. */
    Place of(@Nullable String network, @Nullable String toldCountry) {
        Place found = database == null || network == null ? NOWHERE : seen.get(network, this::lookUp);
        String told = country(toldCountry);
        return told.isEmpty() || told.equals(found.country()) ? found : new Place(told, "");
    }

    private Place lookUp(String network) {
        byte[] address = Addresses.parse(network);
        if (address == null) {
            return NOWHERE;
        }
        try {
            Object record =
                    firstRecordIn(new Network(InetAddress.getByAddress(address), address.length == 4 ? 24 : 48));
            String country = country(text(record, "country.iso_code", "country_code", "country"));
            String city = text(record, "city.names.en", "city", "city_name");
            return new Place(country, city.isEmpty() || country.isEmpty() ? city : city + ", " + country);
        } catch (IOException | InvalidNetworkException | RuntimeException e) {
            if (!warned.getAndSet(true)) {
                log.warn("A look-up in link.geo.database failed, so some places will be unknown: {}", e.toString());
            }
            return NOWHERE;
        }
    }

    /** A file may know only a part of the network, and not the zeros that a masked address ends in. */
    private @Nullable Object firstRecordIn(Network network) throws IOException, InvalidNetworkException {
        Reader file = requireNonNull(database);
        Object record = file.get(network.ipAddress(), Map.class);
        if (record != null) {
            return record;
        }
        var parts = file.networksWithin(network, false, Map.class);
        return parts.hasNext() ? parts.next().data() : null;
    }

    /** The first of these paths that leads to text. */
    private static String text(@Nullable Object record, String... paths) {
        for (String path : paths) {
            Object value = record;
            for (String step : path.split("\\.")) {
                value = value instanceof Map<?, ?> map ? map.get(step) : null;
            }
            if (value instanceof String text) {
                return text;
            }
        }
        return "";
    }

    private static String country(@Nullable String code) {
        if (code == null || code.length() != 2) {
            return "";
        }
        String upper = code.toUpperCase(Locale.ROOT);
        return isLetter(upper.charAt(0)) && isLetter(upper.charAt(1)) && !upper.equals("XX") ? upper : "";
    }

    private static boolean isLetter(char c) {
        return c >= 'A' && c <= 'Z';
    }
}
