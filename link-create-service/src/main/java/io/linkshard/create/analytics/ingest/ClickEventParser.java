package io.linkshard.create.analytics.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.Json;
import io.linkshard.common.click.ClickEvent;
import io.linkshard.common.click.Utm;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.net.IpAddresses;
import io.linkshard.create.analytics.store.BotReason;
import io.linkshard.create.analytics.store.ClickIds;
import io.linkshard.create.analytics.store.Dimension;
import io.linkshard.create.analytics.store.ParsedClick;
import io.linkshard.create.analytics.store.Visit;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Checks and enriches records, so that nothing that gets past it can fail to be stored. */
@Component
@InRole(ServiceRole.ANALYTICS)
final class ClickEventParser {
    private static final int MAX_TAGS = 20;
    private static final int MAX_TAG = 64;
    private static final int MAX_VARIANT = 8192;
    private static final Duration MAX_CLOCK_ERROR = Duration.ofDays(1);

    private final UserAgentParser userAgents = new UserAgentParser();
    private final SignalReader signals = new SignalReader();
    private final PlaceLookup places;
    private final Clock clock;

    ClickEventParser(GeoSettings geo, Clock clock) {
        places = new PlaceLookup(geo);
        this.clock = clock;
    }

    /** @throws RuntimeException with the reason, if the record is not a click event */
    ParsedClick read(byte @Nullable [] json) {
        ClickEvent event = json == null ? null : Json.read(json, ClickEvent.class);
        if (event == null) {
            throw new IllegalArgumentException("The record is empty");
        }
        require(event.v() == ClickEvent.VERSION, "v must be " + ClickEvent.VERSION);
        require(isHex(event.id(), 32), "id must be 32 hex digits");
        require(isHex(event.visitor(), 16), "visitor must be 16 hex digits");
        byte[] id = HexFormat.of().parseHex(event.id());
        require(event.time() > 0 && ClickIds.time(id) == event.time(), "id must begin with the time");
        require(event.time() < clock.millis() + MAX_CLOCK_ERROR.toMillis(), "time is more than a day ahead");
        require(event.code() != null && event.domain() >= 0, "domain and code must name a link");
        require(event.workspace() > 0 && event.group() >= 0, "workspace and group must be ids");
        String variant = requireNonNullElse(event.variant(), "");
        require(variant.length() <= MAX_VARIANT, "variant is too long");
        LinkKey key = event.key();
        String network = network(event.address());
        Visit visit = withCampaign(visit(event, variant, network), event);
        return new ParsedClick(
                id,
                event.time(),
                key,
                key.shard(),
                event.workspace(),
                event.group(),
                tags(event),
                visit,
                network,
                visit.kind() == Visit.Kind.CLICK ? signals.read(event) : null);
    }

    private Visit visit(ClickEvent event, String variant, String network) {
        UserAgentParser.Agent agent = userAgents.read(event.userAgent(), event.workspace());
        PlaceLookup.Place place = places.of(event.address(), event.country());
        Visit visit = new Visit(
                event.late() ? Visit.Kind.LATE : Visit.Kind.CLICK,
                Visit.token(HexFormat.fromHexDigitsToLong(event.visitor())),
                List.of(
                        place.country(),
                        place.city(),
                        HeaderValues.referrerHost(event.referrer()),
                        agent.browser(),
                        agent.os(),
                        agent.device(),
                        HeaderValues.language(event.language()),
                        variant));
        if (event.late() || !(agent.bot() || event.prefetch())) {
            return visit;
        }
        return (agent.bot() ? BotReason.USER_AGENT : BotReason.PREFETCH).applyTo(visit, network);
    }

    private static Visit withCampaign(Visit visit, ClickEvent event) {
        Utm utm = requireNonNullElse(event.utm(), Utm.NONE);
        return visit.with(Dimension.UTM_SOURCE, requireNonNullElse(utm.source(), ""))
                .with(Dimension.UTM_MEDIUM, requireNonNullElse(utm.medium(), ""))
                .with(Dimension.UTM_CAMPAIGN, requireNonNullElse(utm.campaign(), ""))
                .with(Dimension.UTM_TERM, requireNonNullElse(utm.term(), ""))
                .with(Dimension.UTM_CONTENT, requireNonNullElse(utm.content(), ""))
                .with(Dimension.TRIGGER, ClickEvent.QR.equals(event.trigger()) ? ClickEvent.QR : "");
    }

    /** Masked again, because other programs can write to the topic and a full address must never be stored. */
    private static String network(@Nullable String address) {
        byte[] parsed = address == null ? null : IpAddresses.parse(address);
        return parsed == null ? "" : IpAddresses.mask(parsed);
    }

    /** As MySQL will give them back, so that two tags that are stored alike are one. */
    private static List<String> tags(ClickEvent event) {
        require(event.tags().size() <= MAX_TAGS, "tags are too many");
        List<String> tags = new ArrayList<>(event.tags().size());
        for (String tag : event.tags()) {
            require(tag.codePointCount(0, tag.length()) <= MAX_TAG, "a tag is too long");
            String stored = new String(tag.getBytes(UTF_8), UTF_8);
            if (!tags.contains(stored)) {
                tags.add(stored);
            }
        }
        return tags;
    }

    private static boolean isHex(@Nullable String text, int digits) {
        if (text == null || text.length() != digits) {
            return false;
        }
        for (int i = 0; i < digits; i++) {
            if (!HexFormat.isHexDigit(text.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException(rule);
        }
    }
}
