package io.linkshard.common.code;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import org.jspecify.annotations.Nullable;

/**
 * How a domain that ignores case finds a link from any spelling of its code.
 *
 * <p>Each such link has an alias: a link of no workspace whose code is the folded one, whose domain id is one that no
 * host has, and whose URL names the real code. So the primary key keeps two spellings from being given out, and the
 * change log, the filter and the caches carry aliases as they carry any link.
 */
public final class CaseAlias {

    public static final long NO_WORKSPACE = 0;

    private static final int FIRST_DOMAIN = 1 << 30;
    private static final String SCHEME = "alias:";

    private CaseAlias() {}

    /** Null for a code such as {@code API}, which works only as it is spelt. */
    public static @Nullable LinkKey keyOf(LinkKey link) {
        ShortCode folded = link.code().folded();
        return folded == null ? null : new LinkKey(FIRST_DOMAIN + link.domainId(), folded);
    }

    public static boolean isAlias(LinkKey key) {
        return key.domainId() >= FIRST_DOMAIN;
    }

    public static String urlOf(LinkKey link) {
        return SCHEME + link.code().inApiPath();
    }

    /** The link that the alias with this key and URL stands for. */
    public static LinkKey target(LinkKey alias, String url) {
        return LinkKey.of(alias.domainId() - FIRST_DOMAIN, URLDecoder.decode(url.substring(SCHEME.length()), UTF_8));
    }
}
