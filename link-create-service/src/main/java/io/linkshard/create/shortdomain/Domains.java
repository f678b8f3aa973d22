package io.linkshard.create.shortdomain;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.Directory;
import io.linkshard.common.entry.Hosts;
import io.linkshard.create.platform.mysql.Installation;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.StartupTask;
import io.linkshard.create.shortdomain.destination.Destination;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * This instance's copy of the domains and deny lists. A {@link #change} raises {@code
 * installation.directory_version} in its transaction, and every instance then reads them again.
 */
@Component
public final class Domains implements StartupTask {
    private final ShortDomain defaultDomain;

    private final DirectoryStore directoryStore;
    private final Servers servers;
    private final Installation installation;
    private volatile @Nullable Snapshot snapshot;

    private record Snapshot(
            Map<Integer, ShortDomain> byId,
            Map<String, ShortDomain> byHost,
            Set<String> allowedHosts,
            Directory directory) {}

    Domains(DomainSettings settings, DirectoryStore directoryStore, Servers servers, Installation installation) {

        defaultDomain = settings.defaultDomain();

        this.directoryStore = directoryStore;
        this.servers = servers;
        this.installation = installation;
    }

    /** The default domain comes from settings, which may have changed since the last start. */
    @Override
    public void run() {
        change(() -> true);
    }

    /** Runs a transaction on the tables of domains or deny lists. This instance knows of it on return. */
    public <T> T change(Supplier<T> work) {
        T result = directoryStore.change(work);
        load();
        return result;
    }

    public Directory directory() {
        return current().directory();
    }

    /** For a caller that may have had a newer directory from another instance. */
    public Directory directoryAtLeast(long version) {
        Directory directory = directory();
        return directory.version() >= version ? directory : load().directory();
    }

    public Collection<ShortDomain> all() {
        return current().byId().values();
    }

    public ShortDomain byId(int id) {
        ShortDomain domain = current().byId().get(id);
        return requireNonNull(domain != null ? domain : load().byId().get(id), "domain");
    }

    /** @param host as a user would type it; null or empty for the default domain */
    public Optional<ShortDomain> byHost(@Nullable String host) {
        if (host == null || host.isEmpty()) {
            return Optional.of(byId(defaultDomain.id()));
        }
        try {
            String url = host.contains("://") ? host : "https://" + host;
            return Optional.ofNullable(
                    current().byHost().get(Destination.parse(url, Set.of()).authority()));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    public boolean isOurs(Destination destination) {
        return current().byHost().containsKey(destination.authority());
    }

    /** With no host on the allow list, every host is allowed. The list does not govern {@code mailto:} and the like. */
    boolean allows(Destination destination) {
        Set<String> allowed = current().allowedHosts();
        return allowed.isEmpty() || destination.host().isEmpty() || Hosts.coveredBy(destination.host(), allowed);
    }

    public String shortUrl(LinkKey key) {
        return byId(key.domainId()).baseUrl() + "/" + key.code().inPath();
    }

    private Snapshot current() {
        Snapshot last = snapshot;
        boolean good = last != null
                && (last.directory().version() >= installation.directoryVersion()
                        || !servers.main().up());
        return last != null && good ? last : load();
    }

    /** The version is read first, so that a change made meanwhile causes another load. */
    private synchronized Snapshot load() {

        long version = directoryStore.version();
        Snapshot last = snapshot;
        if (last != null && last.directory().version() == version) {
            return last;
        }
        Map<Integer, ShortDomain> byId = new TreeMap<>(Map.of(defaultDomain.id(), defaultDomain));
        directoryStore.domains().forEach(domain -> byId.put(domain.id(), domain));
        directoryStore
                .options()
                .forEach((id, options) -> byId.computeIfPresent(id, (same, domain) -> domain.with(options)));
        Map<String, ShortDomain> byHost = new HashMap<>();
        byId.values().forEach(domain -> byHost.put(domain.host(), domain));
        Directory directory = new Directory(
                version,
                byId.values().stream()
                        .map(d -> new Directory.Domain(
                                d.id(),
                                d.host(),
                                d.rootUrl(),
                                d.notFoundUrl(),
                                d.options().ignoreCase(),
                                d.options().appleAppSiteAssociation(),
                                d.options().assetLinks()))
                        .toList(),
                directoryStore.bannedUsers(),
                directoryStore.blockedHosts(),
                HexFormat.of().formatHex(installation.key("visitor")));
        Set<String> allowed = directoryStore.allowedHosts();
        Snapshot fresh =
                new Snapshot(Collections.unmodifiableMap(byId), byHost, allowed, directory.withoutBlockedUrls());
        snapshot = fresh;
        return fresh;
    }
}
