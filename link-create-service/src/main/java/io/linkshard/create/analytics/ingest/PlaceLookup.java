package io.linkshard.create.analytics.ingest;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.linkshard.common.geo.GeoDatabase;
import io.linkshard.common.geo.GeoLocation;
import io.linkshard.common.net.IpAddresses;
import org.jspecify.annotations.Nullable;

/** A click's country and city, from a trusted proxy's header and the {@link GeoDatabase}. */
final class PlaceLookup {
    /**
     * Each is empty where it is not known.
     *
     * @param city with its country, as names recur: {@code London, GB}
     */
    record Place(String country, String city) {}

    private static final Place NOWHERE = new Place("", "");

    private final GeoDatabase database;
    private final Cache<String, Place> cache =
            Caffeine.newBuilder().maximumSize(50_000).executor(Runnable::run).build();

    PlaceLookup(GeoSettings settings) {
        database = new GeoDatabase(settings.database());
    }

    /** The proxy's country wins, since the proxy saw the whole address. A city in another country is then dropped. */
    Place of(@Nullable String network, @Nullable String proxyCountry) {
        Place found = database.isEmpty() || network == null ? NOWHERE : cache.get(network, this::lookUp);
        String country = GeoLocation.countryCode(proxyCountry);
        return country.isEmpty() || country.equals(found.country()) ? found : new Place(country, "");
    }

    private Place lookUp(String network) {
        byte[] address = IpAddresses.parse(network);
        if (address == null) {
            return NOWHERE;
        }
        GeoLocation found = database.locateNetwork(address);
        boolean both = !found.city().isEmpty() && !found.country().isEmpty();
        return new Place(found.country(), both ? found.city() + ", " + found.country() : found.city());
    }
}
