package io.linkshard.create.webhook.send;

import io.linkshard.common.net.IpAddresses;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.webhook.Webhook;
import io.linkshard.create.webhook.WebhookSettings;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.springframework.security.web.util.matcher.IpAddressMatcher;
import org.springframework.stereotype.Component;

/** Says where a receiver may be: on the public internet, or on a network that the operator has allowed. */
@Component
public final class AddressGuard {
    /** What IANA's registries of special-purpose addresses do not call globally reachable, and multicast. */
    private static final List<IpAddressMatcher> SPECIAL = networks(List.of(
            "0.0.0.0/8",
            "10.0.0.0/8",
            "100.64.0.0/10",
            "127.0.0.0/8",
            "169.254.0.0/16",
            "172.16.0.0/12",
            "192.0.0.0/24",
            "192.0.2.0/24",
            "192.88.99.0/24",
            "192.168.0.0/16",
            "198.18.0.0/15",
            "198.51.100.0/24",
            "203.0.113.0/24",
            "224.0.0.0/3",
            "2001::/23",
            "2001:db8::/32",
            "2002::/16",
            "3fff::/20"));

    private static final IpAddressMatcher GLOBAL_IPV6 = new IpAddressMatcher("2000::/3");

    /** A network with only IPv6 reaches IPv4 through these, whose last four bytes are the real address. */
    private static final IpAddressMatcher NAT64 = new IpAddressMatcher("64:ff9b::/96");

    private final List<IpAddressMatcher> allowed;

    public AddressGuard(WebhookSettings settings) {
        try {
            allowed = networks(settings.allowedNetworks());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "link.webhooks.allowed-networks must be networks such as 10.0.0.0/8, not "
                            + settings.allowedNetworks(),
                    e);
        }
    }

    /**
     * Reads a receiver's URL. It asks no DNS: a name can change its address, so names are judged at each connection.
     *
     * @throws InvalidValueException if it is no such URL, or plainly names an address that is not allowed
     */
    public String parseUrl(String typed) {
        URI url;
        try {
            url = new URI(new URI(Text.withinLength(typed.strip(), Webhook.MAX_URL)).toASCIIString());
        } catch (URISyntaxException e) {
            throw new InvalidValueException(Message.of("webhook.not-a-url"), e);
        }
        if (!String.valueOf(url.getScheme()).matches("(?i)https?")
                || url.getHost() == null
                || url.getPort() == 0
                || url.getPort() > 65_535) {
            throw new InvalidValueException(Message.of("webhook.not-a-url"));
        }
        if (url.getRawUserInfo() != null) {
            throw new InvalidValueException(Message.of("webhook.url-with-password"));
        }
        String host = url.getHost().toLowerCase(Locale.ROOT);
        byte[] address =
                host.matches("(.*\\.)?localhost\\.?") ? NetUtil.LOCALHOST4.getAddress() : IpAddresses.parse(host);
        if (address == null && host.matches("\\[.*|[\\d.]+|0x\\p{XDigit}+")) {
            throw new InvalidValueException(Message.of("webhook.not-a-url"));
        }
        if (address != null && !allows(address)) {
            throw new InvalidValueException(Message.of("webhook.private-address"));
        }
        return Text.withinLength(url.toString(), Webhook.MAX_URL);
    }

    boolean allows(InetAddress address) {
        return allows(address.getAddress());
    }

    private boolean allows(byte[] address) {
        String text = NetUtil.bytesToIpAddress(address);
        if (allowed.stream().anyMatch(network -> network.matches(text))) {
            return true;
        }
        if (NAT64.matches(text)) {
            return allows(Arrays.copyOfRange(address, 12, 16));
        }
        return (address.length == 4 || GLOBAL_IPV6.matches(text))
                && SPECIAL.stream().noneMatch(network -> network.matches(text));
    }

    private static List<IpAddressMatcher> networks(List<String> cidrs) {
        return cidrs.stream()
                .filter(cidr -> !cidr.isBlank())
                .map(cidr -> new IpAddressMatcher(cidr.strip()))
                .toList();
    }
}
