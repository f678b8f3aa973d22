package io.linkshard.create.webhook.relay;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.group.Group;
import io.linkshard.create.link.group.Groups;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.shortdomain.Domains;
import io.linkshard.create.webhook.Webhook;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Reads the links of events, names them for receivers, and says which webhooks they concern. */
@Component
final class EventLinks {
    private final LinkReader reader;
    private final Domains domains;
    private final Groups groups;

    EventLinks(LinkReader reader, Domains domains, Groups groups) {
        this.reader = reader;
        this.domains = domains;
        this.groups = groups;
    }

    Map<LinkKey, LinkFacts> read(Collection<LinkKey> keys) {
        Map<LinkKey, LinkFacts> facts = new HashMap<>();
        for (List<LinkKey> batch : reader.batches(List.copyOf(keys))) {
            reader.findAll(batch).forEach((key, link) -> facts.put(key, LinkFacts.of(link)));
        }
        return facts;
    }

    /** What the data of every event about a link begins with. */
    ObjectNode describe(LinkKey key, LinkFacts link) {
        ObjectNode data = Json.MAPPER
                .createObjectNode()
                .put("code", key.code().value())
                .put("domain", domains.byId(key.domainId()).host())
                .put("shortUrl", domains.shortUrl(key))
                .put("externalId", link.externalId())
                .put("group", groups.nameOf(link.groupId()));
        link.tags().forEach(data.putArray("tags")::add);
        return data;
    }

    /** The default group takes in the links of deleted groups. */
    boolean concerns(Webhook webhook, LinkFacts link) {
        Webhook.Options only = webhook.options();
        return (only.tag() == null || link.tags().contains(only.tag()))
                && (only.groupId() == null
                        || only.groupId() == link.groupId()
                        || (Group.DEFAULT.equals(only.groupName())
                                && groups.nameOf(link.groupId()).equals(Group.DEFAULT)));
    }
}
