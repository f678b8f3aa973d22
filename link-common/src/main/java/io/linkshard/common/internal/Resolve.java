package io.linkshard.common.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.linkshard.common.entry.LinkEntry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks MySQL for links that no cache has. Several go in one call, so that a cold cache costs few round trips. */
public final class Resolve {
    public static final int MAX_LINKS = 256;

    private Resolve() {}

    public record Name(int domain, String code) {}

    /** @param level the node's {@link InternalApi#LEVEL} */
    public record Request(
            List<Name> links,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) int level) {

        public Request(List<Name> links) {
            this(links, 0);
        }
    }

    /** @param answers in the order of the request */
    public record Response(long epoch, List<Answer> answers) {}

    /**
     * @param entry null if there is no such link, or if that could not be found out
     * @param unknown whether the link's MySQL server did not answer, or the link needs a higher level
     */
    public record Answer(@Nullable LinkEntry entry, boolean unknown) {}
}
