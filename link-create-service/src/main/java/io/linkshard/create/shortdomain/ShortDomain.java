package io.linkshard.create.shortdomain;

import io.linkshard.common.code.LinkKey;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A host that short links are made on.
 *
 * @param host as a Host header names it
 * @param baseUrl what its links begin with, without the last slash
 * @param retired its links go on working, but it takes no new ones
 * @param workspaces those that may use it; the default domain is open to all
 */
public record ShortDomain(
        int id,
        String host,
        String baseUrl,
        @Nullable String rootUrl,
        @Nullable String notFoundUrl,
        boolean retired,
        Set<Long> workspaces,
        DomainOptions options) {

    ShortDomain with(DomainOptions set) {
        return new ShortDomain(id, host, baseUrl, rootUrl, notFoundUrl, retired, workspaces, set);
    }

    public boolean takesLinksOf(long workspaceId) {
        return !retired && (id == LinkKey.DEFAULT_DOMAIN || workspaces.contains(workspaceId));
    }
}
