package io.linkshard.create.link.search;

import io.linkshard.create.link.Link;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.Page;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Component;

/** Lists links by position, as other shorteners' APIs do. All that come before are read too, so the depth is limited. */
@Component
public final class OffsetSearch {
    public static final int MAX_DEPTH = 10_000;

    /** A search by words may find nothing for a long time. */
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private static final long MAX_BYTES = 16 << 20;

    private final LinkSearch search;

    OffsetSearch(LinkSearch search) {
        this.search = search;
    }

    /** Fewer than {@code count} only at the end of the list. */
    public List<Link> slice(LinkFilter filter, LinkOrder order, long offset, long count) {
        if (offset + count > MAX_DEPTH) {
            throw new ApiException(ErrorType.INVALID_INPUT, Message.of("search.too-deep", MAX_DEPTH));
        }
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        List<Link> found = new ArrayList<>();
        String cursor = null;
        long bytes = 0;
        for (long seen = 0; found.size() < count; ) {
            if (bytes > MAX_BYTES || System.nanoTime() - deadline > 0) {
                throw new ApiException(ErrorType.INVALID_INPUT, Message.of("search.slice-too-costly"));
            }
            Page<Link> page = search.page(filter, order, cursor, (int) Math.min(Page.MAX_LIMIT, offset + count - seen));
            for (Link link : page.items()) {
                if (seen++ >= offset) {
                    found.add(link);
                    bytes += link.approximateBytes();
                }
            }
            cursor = page.nextCursor();
            if (cursor == null) {
                break;
            }
        }
        return found;
    }
}
