package io.linkshard.common.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.linkshard.common.entry.LinkEntry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lets one visit through a limited or password link. This is the only way such a link's destination leaves MySQL. */
public final class Grant {
    public static final int MAX_BATCH = 64;

    private Grant() {}

    /**
     * @param id 32 hex digits that name the visit; asking again with the same spends nothing more
     * @param visitor a keyed hash of the visitor's address, by which wrong passwords are counted
     * @param level the node's {@link InternalApi#LEVEL}
     */
    public record Request(
            int domain,
            String code,
            String id,
            String visitor,
            @Nullable String password,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) int level) {

        public Request(int domain, String code, String id, String visitor, @Nullable String password) {
            this(domain, code, id, visitor, password, 0);
        }

        @Override
        public String toString() {
            return "Grant " + id;
        }
    }

    /**
     * @param entry with its destinations if the visit was granted, and then never to be cached
     * @param retryAfter the seconds until the visitor may try another password
     */
    public record Response(Verdict verdict, @Nullable LinkEntry entry, long retryAfter) {}

    public record BatchRequest(List<Request> requests) {}

    /** @param responses in the order of the requests */
    public record BatchResponse(List<Response> responses) {}

    public enum Verdict {
        GRANTED,
        /** The link is not live. The entry says why, as a cache may hold it, or is null if there is no such link. */
        REFUSED,
        /** The link's creator or one of its destinations is on a deny list. */
        BANNED,
        WRONG_PASSWORD,
        TOO_MANY_ATTEMPTS
    }
}
