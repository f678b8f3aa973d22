package io.linkshard.create.shortdomain;

import org.jspecify.annotations.Nullable;

/**
 * What can be set on any domain, the default one too.
 *
 * @param appleAppSiteAssociation the text of the file, as is {@code assetLinks}
 */
public record DomainOptions(
        boolean ignoreCase,
        @Nullable String appleAppSiteAssociation,
        @Nullable String assetLinks) {

    static final DomainOptions NONE = new DomainOptions(false, null, null);
}
