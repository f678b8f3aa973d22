package io.linkshard.create.shortdomain.destination;

import com.ibm.icu.text.IDNA;
import com.ibm.icu.util.ICUInputTooLongException;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.netty.util.NetUtil;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** A host as a browser would look it up. What browsers could read in more than one way is refused. */
public final class HostName {
    private static final IDNA UTS46 =
            IDNA.getUTS46Instance(IDNA.NONTRANSITIONAL_TO_ASCII | IDNA.CHECK_BIDI | IDNA.CHECK_CONTEXTJ);

    /** Browsers allow these, and real hosts such as {@code r3---sn.example} have them. */
    private static final Set<IDNA.Error> TOLERATED =
            EnumSet.of(IDNA.Error.LEADING_HYPHEN, IDNA.Error.TRAILING_HYPHEN, IDNA.Error.HYPHEN_3_4);

    private static final Pattern NAME = Pattern.compile("[a-z0-9_-][a-z0-9_.-]*");
    private static final Pattern IPV6 = Pattern.compile("\\[[0-9a-fA-F:.]+]");
    private static final Pattern ENDS_IN_NUMBER = Pattern.compile("(.*\\.)?(\\d+|0x[0-9a-f]*)\\.?");
    private static final Pattern DOTTED_QUAD = Pattern.compile("((0|[1-9]\\d{0,2})\\.){3}(0|[1-9]\\d{0,2})");

    private HostName() {}

    /**
     * The host in lower-case ASCII.
     *
     * @throws IllegalArgumentException with a message that goes on from a field's name
     */
    public static String toAscii(String host) {
        if (host.isEmpty()) {
            throw new InvalidValueException(Message.of("domain.no-host"));
        }
        if (IPV6.matcher(host).matches() && NetUtil.isValidIpV6Address(host)) {
            return host.toLowerCase(Locale.ROOT);
        }
        IDNA.Info info = new IDNA.Info();
        String ascii;
        try {
            ascii = host.length() > 1000
                    ? ""
                    : UTS46.nameToASCII(host, new StringBuilder(), info).toString();
        } catch (ICUInputTooLongException e) {
            // One character can map to eighteen, so a short host can still be too long to encode.
            ascii = "";
        }
        if (!TOLERATED.containsAll(info.getErrors()) || !NAME.matcher(ascii).matches()) {
            throw new InvalidValueException(Message.of("domain.invalid-host"));
        }
        if (ENDS_IN_NUMBER.matcher(ascii).matches()
                && !(DOTTED_QUAD.matcher(ascii).matches() && NetUtil.isValidIpV4Address(ascii))) {
            throw new InvalidValueException(Message.of("domain.numeric-host"));
        }
        return ascii;
    }
}
