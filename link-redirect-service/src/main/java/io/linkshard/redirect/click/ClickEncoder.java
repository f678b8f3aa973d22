package io.linkshard.redirect.click;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.Json;
import io.linkshard.common.click.ClickEvent;
import io.linkshard.common.click.Utm;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.common.net.IpAddresses;
import io.linkshard.redirect.visitor.Visitor;
import io.linkshard.redirect.visitor.VisitorHasher;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Writes a click as the JSON of a {@link ClickEvent}. It does so by hand, to make no record and no mapping for each
 * click on the core that also answers visitors; a test holds the two to the same bytes. For one thread.
 */
final class ClickEncoder {
    private static final HexFormat HEX = HexFormat.of();

    private final VisitorHasher hasher = new VisitorHasher();
    private final String node;
    private StringBuilder json = new StringBuilder();
    private int sequence;

    ClickEncoder() {
        byte[] random = new byte[6];
        new SecureRandom().nextBytes(random);
        node = HEX.formatHex(random);
    }

    EncodedClick encode(Click click) {
        Visitor visitor = click.visitor();
        LinkEntry entry = click.entry();
        byte[] address = visitor.address();
        String userAgent = visitor.userAgent();

        // A new one each time, for a builder that has once held Chinese stays twice as wide.
        json = new StringBuilder(448);
        json.append("{\"v\":" + ClickEvent.VERSION + ",\"id\":\"");
        if (click.id() != null) {
            json.append(click.id());
        } else {
            json.append(HEX.toHexDigits(click.time(), 12)).append(node).append(HEX.toHexDigits(sequence++));
        }
        json.append("\",\"time\":").append(click.time());
        json.append(",\"domain\":").append(click.key().domainId());
        text(",\"code\":", click.key().code().value());
        json.append(",\"workspace\":").append(entry.workspaceId());
        json.append(",\"group\":").append(entry.groupId());
        json.append(",\"tags\":[");
        for (int i = 0; i < entry.tags().size(); i++) {
            text(i == 0 ? "" : ",", entry.tags().get(i));
        }
        json.append("],\"late\":").append(click.late());
        text(",\"variant\":", click.variant());
        text(",\"referrer\":", visitor.referrer());
        text(",\"userAgent\":", userAgent);
        text(",\"language\":", visitor.language());
        text(",\"country\":", visitor.country());
        text(",\"address\":", IpAddresses.mask(address));
        text(",\"visitor\":", hasher.of(click.index(), address, userAgent));
        json.append(",\"prefetch\":").append(visitor.prefetch());
        Utm utm = click.utm();
        if (utm != null) {
            utm(utm);
        }
        text(",\"trigger\":", click.qr() ? ClickEvent.QR : null);
        json.append(visitor.bareHeaders() ? ",\"bareHeaders\":true}" : "}");
        return new EncodedClick(click.key().shard(), json.toString().getBytes(UTF_8));
    }

    private void utm(Utm utm) {
        int brace = json.append(",\"utm\":").length();
        text(",\"source\":", utm.source());
        text(",\"medium\":", utm.medium());
        text(",\"campaign\":", utm.campaign());
        text(",\"term\":", utm.term());
        text(",\"content\":", utm.content());
        // In place of the first comma, if there is one.
        json.replace(brace, brace + 1, "{").append('}');
    }

    private void text(String prefix, @Nullable String value) {
        if (value == null) {
            return;
        }
        json.append(prefix);
        if (needsEscapes(value)) {
            json.append(Json.MAPPER.writeValueAsString(value));
        } else {
            json.append('"').append(value).append('"');
        }
    }

    private static boolean needsEscapes(String value) {
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if (c < ' ' || c == '"' || c == '\\') {
                return true;
            }
        }
        return false;
    }
}
