package io.linkshard.create.analytics.report;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.store.LinkReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Looks up the little that a report or an export says of a link, without holding many whole links at once. */
@Component
final class ClickedLinks {

    private final LinkReader links;

    record Details(
            String url, @Nullable String title, @Nullable String externalId, boolean deleted) {}

    ClickedLinks(LinkReader links) {
        this.links = links;
    }

    /** Those that are the workspace's, and exist or are in its trash. */
    Map<LinkKey, Details> find(long workspaceId, List<LinkKey> keys) {
        Map<LinkKey, Details> found = new HashMap<>();
        for (List<LinkKey> batch : links.batches(keys)) {
            links.findAll(batch).forEach((key, link) -> {
                if (link.workspaceId() == workspaceId && links.retained(link)) {
                    LinkOptions options = link.options();
                    found.put(
                            key,
                            new Details(options.url(), options.title(), options.externalId(), !links.exists(link)));
                }
            });
        }
        return found;
    }
}
