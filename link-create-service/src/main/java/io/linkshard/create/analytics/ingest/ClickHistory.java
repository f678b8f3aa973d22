package io.linkshard.create.analytics.ingest;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.geo.GeoLocation;
import io.linkshard.create.analytics.store.BotReason;
import io.linkshard.create.analytics.store.ClickIds;
import io.linkshard.create.analytics.store.ClickImportStore;
import io.linkshard.create.analytics.store.ParsedClick;
import io.linkshard.create.analytics.store.Visit;
import io.linkshard.create.link.Link;
import io.linkshard.create.platform.mysql.Digests;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.springframework.stereotype.Component;

/** Adds the clicks that a link had at another shortener to its statistics. They do not pass through Kafka. */
@Component
public final class ClickHistory {
    private final UserAgentParser userAgents = new UserAgentParser();
    private final ClickImportStore store;

    /**
     * Any text but {@code identity} may be empty.
     *
     * @param identity tells the click from the link's others, and is the same whenever it is imported
     * @param network the visitor's masked address
     * @param country its two letters
     */
    public record OldClick(
            Link link,
            String identity,
            Instant time,
            String referrer,
            String userAgent,
            String network,
            String country,
            String city,
            boolean bot) {}

    ClickHistory(ClickImportStore store) {
        this.store = store;
    }

    /** Returns how many of them had not been added before. */
    public int add(List<OldClick> clicks) {
        return store.add(clicks.stream().map(this::parse).toList());
    }

    /** The network is not kept, so no reclassification, which would change the link's totals and the usage, finds it. */
    private ClickImportStore.Imported parse(OldClick click) {
        Link link = click.link();
        LinkKey key = link.key();
        byte[] digest = digest(key.domainId(), key.code().value(), click.identity());
        long time = click.time().toEpochMilli();
        byte[] id =
                ByteBuffer.wrap(ClickIds.firstAt(time)).put(6, digest, 0, 10).array();
        return new ClickImportStore.Imported(
                Arrays.copyOf(digest, 16),
                new ParsedClick(
                        id,
                        time,
                        key,
                        key.shard(),
                        link.workspaceId(),
                        link.options().groupId(),
                        link.options().tags(),
                        visit(click)));
    }

    private Visit visit(OldClick click) {
        UserAgentParser.Agent agent =
                userAgents.read(click.userAgent(), click.link().workspaceId());
        String country = GeoLocation.countryCode(click.country());
        boolean bot = click.bot() || agent.bot();
        byte[] visitor = digest(click.link().workspaceId(), click.network(), click.userAgent(), country, click.city());
        Visit visit = new Visit(
                Visit.Kind.CLICK,
                Visit.token(ByteBuffer.wrap(visitor).getLong()),
                List.of(
                        country,
                        click.city().isEmpty() || country.isEmpty() ? click.city() : click.city() + ", " + country,
                        HeaderValues.referrerHost(click.referrer()),
                        agent.browser(),
                        agent.os(),
                        agent.device(),
                        "",
                        ""));
        return bot ? BotReason.USER_AGENT.applyTo(visit, "") : visit;
    }

    private static byte[] digest(Object... parts) {
        return Digests.sha256(Json.write(List.of(parts)));
    }
}
