package io.linkshard.common.code;

/** A link's identity: a code within the code space of a domain. Keys sort as MySQL's primary key does. */
public record LinkKey(int domainId, ShortCode code) implements Comparable<LinkKey> {
    /** The domain behind the base URL. It is an id, so that changing the host name orphans no link. */
    public static final int DEFAULT_DOMAIN = 0;

    public static LinkKey of(int domainId, String code) {
        return new LinkKey(domainId, new ShortCode(code));
    }

    public int shard() {
        return code.shard();
    }

    @Override
    public int compareTo(LinkKey other) {
        return domainId != other.domainId ? Integer.compare(domainId, other.domainId) : code.compareTo(other.code);
    }

    @Override
    public String toString() {
        return domainId + ":" + code;
    }
}
