package io.linkshard.redirect.lookup;

import io.linkshard.common.click.SignedClickIds;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.Directory;
import io.linkshard.common.entry.LinkEntry;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The directory, arranged for answering requests. */
public final class DirectoryIndex {
    private final Directory directory;
    private final Map<String, Directory.Domain> byHost = new HashMap<>();
    private final Directory.Domain defaultDomain;
    private final byte[] visitorKey;
    private final SignedClickIds clickIds;

    public DirectoryIndex(Directory directory) {
        this.directory = directory;
        // An older create service sends blocked URLs too.
        List<Directory.Domain> domains = directory.withoutBlockedUrls().domains();
        domains.forEach(domain -> byHost.put(domain.host(), domain));
        defaultDomain = domains.stream()
                .filter(domain -> domain.id() == LinkKey.DEFAULT_DOMAIN)
                .findAny()
                .orElse(new Directory.Domain(LinkKey.DEFAULT_DOMAIN, "", null, null));
        visitorKey = HexFormat.of().parseHex(directory.visitorKey());
        clickIds = new SignedClickIds(visitorKey);
    }

    /** The domain with this host and port, else the one with this host and no port, else the default one. */
    public Directory.Domain domain(@Nullable String hostHeader) {
        if (hostHeader == null) {
            return defaultDomain;
        }
        Directory.Domain exact = byHost.get(hostHeader);
        if (exact != null) {
            return exact;
        }
        String authority = hostHeader.toLowerCase(Locale.ROOT);
        int colon = authority.lastIndexOf(':');
        int end = colon > authority.lastIndexOf(']') ? colon : authority.length();
        String host = authority.substring(0, authority.startsWith(".", end - 1) ? end - 1 : end);
        return byHost.getOrDefault(host + authority.substring(end), byHost.getOrDefault(host, defaultDomain));
    }

    /** Whether a short domain has this host, with any port or none. */
    public boolean hasHost(String host) {
        String name = host.toLowerCase(Locale.ROOT);
        return byHost.containsKey(name) || byHost.keySet().stream().anyMatch(known -> known.startsWith(name + ":"));
    }

    /** Whether the link's creator is banned, or any destination that the entry shows is on a blocked host. */
    public boolean isBanned(LinkEntry entry) {
        if (!directory.bannedUsers().isEmpty() && directory.bannedUsers().contains(entry.userId())) {
            return true;
        }
        return !directory.blockedHosts().isEmpty()
                && ((entry.url() != null && blocks(entry.url()))
                        || entry.rules().stream().anyMatch(rule -> blocks(rule.url()))
                        || entry.variants().stream().anyMatch(variant -> blocks(variant.url())));
    }

    boolean hasBlockedHosts() {
        return !directory.blockedHosts().isEmpty();
    }

    public boolean blocks(String url) {
        return directory.blocks(url);
    }

    /** Starts a hash that nobody can compute without the installation's key. */
    public void addVisitorKey(MessageDigest digest) {
        digest.update(visitorKey);
    }

    public SignedClickIds clickIds() {
        return clickIds;
    }

    long version() {
        return directory.version();
    }
}
