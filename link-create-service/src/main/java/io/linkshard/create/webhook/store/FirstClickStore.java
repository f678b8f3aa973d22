package io.linkshard.create.webhook.store;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.analytics.store.ClickIds;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Sql;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/**
 * Remembers which click was told as a link's first. The link's own count cannot say, since a click may come late or be
 * moved to the bots. Calls join the transaction that drains the server's outbox.
 */
@Component
public final class FirstClickStore {
    /** Each click becomes its link's first, unless the link has one. */
    public void offer(Server server, Map<LinkKey, String> clickIds) {
        if (clickIds.isEmpty()) {
            return;
        }
        server.jdbc()
                .batchUpdate(
                        "INSERT IGNORE INTO webhook_first_click (domain_id, code, shard, click_id) VALUES (?,?,?,?)",
                        new TreeMap<>(clickIds)
                                .entrySet().stream()
                                        .map(click -> new Object[] {
                                            click.getKey().domainId(),
                                            click.getKey().code().value(),
                                            click.getKey().shard(),
                                            ClickIds.parse(click.getValue())
                                        })
                                        .toList());
    }

    /** The id of each link's first click. Links that have none are left out. */
    public Map<LinkKey, String> find(Server server, Collection<LinkKey> links) {
        Map<LinkKey, String> clickIds = new HashMap<>();
        links.stream()
                .collect(Collectors.groupingBy(LinkKey::domainId))
                .forEach((domainId, keys) -> server.jdbc()
                        .query(
                                "SELECT domain_id, code, click_id FROM webhook_first_click WHERE domain_id = "
                                        + domainId + " AND code IN (" + Sql.placeholders(keys.size()) + ")",
                                row -> {
                                    clickIds.put(Sql.key(row), ClickIds.format(row.getBytes(3)));
                                },
                                keys.stream().map(key -> key.code().value()).toArray()));
        return clickIds;
    }
}
