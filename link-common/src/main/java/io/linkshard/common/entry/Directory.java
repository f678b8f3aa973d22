package io.linkshard.common.entry;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a redirect node applies to every link: the short domains, and the deny lists that make a ban hold without
 * rewriting millions of rows.
 *
 * @param version rises with every change, across restores too
 * @param blockedHosts in lower-case ASCII; each covers its subdomains
 * @param visitorKey the installation's key for visitor hashes, in hex
 */
public record Directory(
        long version, List<Domain> domains, Set<Long> bannedUsers, Set<String> blockedHosts, String visitorKey) {

    /**
     * @param host in lower-case ASCII, with its port if that is not the scheme's own
     * @param rootUrl where {@code /} leads
     * @param notFoundUrl where an unknown code leads
     * @param appleAppSiteAssociation the text of the file, as is {@code assetLinks}
     */
    public record Domain(
            int id,
            String host,
            @Nullable String rootUrl,
            @Nullable String notFoundUrl,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean ignoreCase,
            @Nullable String appleAppSiteAssociation,
            @Nullable String assetLinks) {

        public Domain(int id, String host, @Nullable String rootUrl, @Nullable String notFoundUrl) {
            this(id, host, rootUrl, notFoundUrl, false, null, null);
        }
    }

    /** Whether a stored destination leads to a blocked host. */
    public boolean blocks(String url) {
        return !blockedHosts.isEmpty() && Hosts.coveredBy(Hosts.of(url), blockedHosts);
    }

    /** This directory without the root and not-found URLs that lead to a blocked host. */
    public Directory withoutBlockedUrls() {
        List<Domain> allowed = domains.stream()
                .map(domain -> new Domain(
                        domain.id(),
                        domain.host(),
                        unlessBlocked(domain.rootUrl()),
                        unlessBlocked(domain.notFoundUrl()),
                        domain.ignoreCase(),
                        domain.appleAppSiteAssociation(),
                        domain.assetLinks()))
                .toList();
        return new Directory(version, allowed, bannedUsers, blockedHosts, visitorKey);
    }

    private @Nullable String unlessBlocked(@Nullable String url) {
        return url == null || blocks(url) ? null : url;
    }

    @Override
    public String toString() {
        return "Directory " + version;
    }
}
