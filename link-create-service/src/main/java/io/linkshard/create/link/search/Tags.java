package io.linkshard.create.link.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.link.store.LinkIndexStore;
import io.linkshard.create.platform.web.Page;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** A workspace's tags. A tag exists for as long as a link outside the trash has it. */
@Component
public final class Tags {
    private static final Comparator<String> BY_BYTES =
            Comparator.comparing(name -> name.getBytes(UTF_8), Arrays::compareUnsigned);

    private final LinkIndexStore index;
    private final LinkCounter counter;

    public record Tag(String name, long links) {}

    Tags(LinkIndexStore index, LinkCounter counter) {
        this.index = index;
        this.counter = counter;
    }

    /** By name. */
    public Page<Tag> list(long workspaceId, @Nullable String cursor, int limit) {
        String after = nameIn(cursor);
        Map<String, Long> counts = new HashMap<>();
        if (index.backlog() == 0) {
            counts.putAll(index.countTags(workspaceId, index.tags(workspaceId, "", after, limit + 1)));
        } else {
            counter.byTag(workspaceId).forEach((name, totals) -> counts.put(name, totals.links()));
        }
        List<Tag> tags = counts.entrySet().stream()
                .filter(tag -> BY_BYTES.compare(tag.getKey(), after) > 0)
                .sorted(Map.Entry.comparingByKey(BY_BYTES))
                .map(tag -> new Tag(tag.getKey(), tag.getValue()))
                .toList();
        return tags.size() <= limit
                ? new Page<>(tags, null)
                : new Page<>(
                        tags.subList(0, limit),
                        Base64.getUrlEncoder()
                                .withoutPadding()
                                .encodeToString(tags.get(limit - 1).name().getBytes(UTF_8)));
    }

    /** For a picker. It is quick however many links there are, and may lack some tags until an upgrade's indexing has ended. */
    public List<String> suggest(long workspaceId, String prefix, int limit) {
        return index.tags(workspaceId, prefix, "", limit);
    }

    private static String nameIn(@Nullable String cursor) {
        try {
            return cursor == null ? "" : new String(Base64.getUrlDecoder().decode(cursor), UTF_8);
        } catch (IllegalArgumentException e) {
            throw Page.badCursor();
        }
    }
}
