package io.linkshard.create.link.store;

import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkOptions;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Something that {@code link_index_N} finds a link by. */
public record IndexTerm(Kind kind, String value) {
    public static final IndexTerm DELETED = new IndexTerm(Kind.DELETED, "");

    /** The numbers are stored. */
    public enum Kind {
        GROUP(1),
        IMPORT(2),
        TAG(3),
        EXTERNAL_ID(4),
        DELETED(5);

        private final int number;

        Kind(int number) {
            this.number = number;
        }

        public int number() {
            return number;
        }
    }

    public static IndexTerm group(long id) {
        return new IndexTerm(Kind.GROUP, Long.toString(id));
    }

    public static IndexTerm ofImport(long id) {
        return new IndexTerm(Kind.IMPORT, Long.toString(id));
    }

    public static IndexTerm tag(String name) {
        return new IndexTerm(Kind.TAG, name);
    }

    public static IndexTerm externalId(String id) {
        return new IndexTerm(Kind.EXTERNAL_ID, id);
    }

    /** What the index must hold of a link. */
    static Set<IndexTerm> of(Link link) {
        if (link.tier() == Link.Tier.FORGOTTEN) {
            return Set.of();
        }
        return link.deletedAt() != null ? Set.of(DELETED) : unlessDeleted(link);
    }

    static Set<IndexTerm> unlessDeleted(Link link) {
        LinkOptions options = link.options();
        Set<IndexTerm> terms = new HashSet<>();
        terms.add(group(options.groupId()));
        options.tags().forEach(tag -> terms.add(tag(tag)));
        Optional.ofNullable(options.externalId()).ifPresent(id -> terms.add(externalId(id)));
        Optional.ofNullable(link.origin().importId()).ifPresent(id -> terms.add(ofImport(id)));
        return terms;
    }
}
