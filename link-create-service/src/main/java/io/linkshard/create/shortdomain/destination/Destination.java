package io.linkshard.create.shortdomain.destination;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import java.net.URLDecoder;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A URL in the form that goes into {@code Location}. It is what was typed, with only the changes that a header needs:
 * nothing is decoded or reordered, because signed and tracked URLs break when a byte moves. Only what comes before the
 * path is rewritten, to what a browser would request, so that every reader of the URL finds the same host.
 *
 * @param host empty where the scheme has none
 * @param port as given, or -1
 */
public record Destination(String url, String scheme, String host, int port) {
    public static final int MAX_BYTES = 8192;

    /** They run code or read files in the visitor's browser, so no setting can allow them. */
    static final Set<String> FORBIDDEN_SCHEMES =
            Set.of("javascript", "data", "vbscript", "file", "blob", "view-source");

    private static final Set<String> WEB = Set.of("http", "https");
    private static final Set<String> CONTACT = Set.of("mailto", "tel", "sms");
    private static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*):(.*)", Pattern.DOTALL);
    private static final Pattern PORT_FIRST = Pattern.compile("\\d+([/?#].*)?", Pattern.DOTALL);
    private static final Pattern AUTHORITY = Pattern.compile("([^/?#\\\\]*)(.*)", Pattern.DOTALL);
    private static final Pattern SLASHES = Pattern.compile("^[/\\\\]+");
    private static final Pattern BACKSLASH_BEFORE_USER = Pattern.compile("\\\\[^/?#]*@");
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    /** @throws IllegalArgumentException with a message that goes on from a field's name */
    public static Destination parse(String typed, Set<String> appSchemes) {
        String text = trim(typed);
        if (text.isEmpty()) {
            throw new InvalidValueException(Message.of("input.empty"));
        }
        if (text.length() > MAX_BYTES) {
            throw tooLong();
        }
        // Browsers drop tabs and line breaks, but here they mean that a second thing was pasted or smuggled in.
        if (text.codePoints()
                .anyMatch(c -> "\0\t\n\r".indexOf(c) >= 0 || Character.getType(c) == Character.SURROGATE)) {
            throw new InvalidValueException(Message.of("domain.control-character"));
        }
        Destination destination = read(text, appSchemes);
        if (destination.url.length() > MAX_BYTES) {
            throw tooLong();
        }
        return destination;
    }

    private static Destination read(String text, Set<String> appSchemes) {
        Matcher parts = SCHEME.matcher(text);
        if (!parts.matches()) {
            return withoutScheme(text.startsWith("//") ? text.substring(2) : text);
        }
        String scheme = parts.group(1).toLowerCase(Locale.ROOT);
        String rest = parts.group(2);
        if (WEB.contains(scheme)) {
            return web(scheme, SLASHES.matcher(rest).replaceFirst(""));
        }
        if (CONTACT.contains(scheme) || (appSchemes.contains(scheme) && !FORBIDDEN_SCHEMES.contains(scheme))) {
            if (rest.isEmpty()) {
                throw new InvalidValueException(Message.of("domain.only-scheme", scheme));
            }
            return new Destination(scheme + ":" + encode(rest), scheme, "", -1);
        }
        if (!FORBIDDEN_SCHEMES.contains(scheme) && PORT_FIRST.matcher(rest).matches()) {
            return withoutScheme(text);
        }
        throw new InvalidValueException(Message.of("domain.scheme-not-allowed", Text.abbreviate(scheme, 40)));
    }

    /** A lone word or a mail address is more likely a mistake than a web address. */
    private static Destination withoutScheme(String text) {

        Destination destination;
        try {
            destination = web("https", text);
        } catch (IllegalArgumentException e) {
            throw new InvalidValueException(
                    Message.of("domain.not-a-url-because", InvalidValueException.reasonOf(e)), e);
        }
        String host = destination.host;
        if (!destination.url.startsWith("https://" + host)
                || text.split("[/?#]", 2)[0].contains("@")
                || !(host.contains(".") || host.startsWith("[") || host.equals("localhost"))) {
            throw new InvalidValueException(Message.of("domain.not-a-url"));
        }
        return destination;
    }

    private static Destination web(String scheme, String afterSlashes) {
        Matcher parts = AUTHORITY.matcher(afterSlashes);
        String authority = parts.matches() ? parts.group(1) : "";
        String path = parts.group(2);
        // In good.example\@bad.example a browser finds the first host, and most other programs the second.
        if (BACKSLASH_BEFORE_USER.matcher(path).lookingAt()) {
            throw new InvalidValueException(Message.of("domain.backslash"));
        }
        int at = authority.lastIndexOf('@');
        String hostAndPort = authority.substring(at + 1);
        int colon = hostAndPort.lastIndexOf(':');
        int hostEnd = colon > hostAndPort.lastIndexOf(']') ? colon : hostAndPort.length();
        String host = HostName.toAscii(unescape(hostAndPort.substring(0, hostEnd)));
        String portText = hostAndPort.substring(hostEnd).replaceFirst("^:(?=\\d{6})0+(?=\\d)", ":");
        if (!portText.matches("(:\\d{0,5})?")
                || (portText.length() > 1 && Integer.parseInt(portText.substring(1)) > 65_535)) {
            throw new InvalidValueException(Message.of("domain.invalid-port"));
        }
        return new Destination(
                scheme + "://" + encode(authority.substring(0, at + 1)) + host + portText
                        + encode(path.startsWith("\\") ? "/" + path.substring(1) : path),
                scheme,
                host.endsWith(".") ? host.substring(0, host.length() - 1) : host,
                portText.length() > 1 ? Integer.parseInt(portText.substring(1)) : -1);
    }

    private static String unescape(String host) {
        try {
            return host.startsWith("[") || !host.contains("%") ? host : URLDecoder.decode(host, UTF_8);
        } catch (IllegalArgumentException e) {
            throw new InvalidValueException(Message.of("domain.invalid-host"), e);
        }
    }

    /** The host, and the port unless it is one of the web's own two: what a Host header would say. */
    public String authority() {
        return port == -1 || port == 80 || port == 443 ? host : host + ":" + port;
    }

    private static String encode(String text) {
        StringBuilder encoded = new StringBuilder(text.length());
        for (byte b : text.getBytes(UTF_8)) {
            if (b <= ' ' || b == 0x7F || b == '"' || b == '<' || b == '>') {
                HEX.toHexDigits(encoded.append('%'), b);
            } else {
                encoded.append((char) b);
            }
        }
        return encoded.toString();
    }

    private static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isBlank(text.charAt(start))) {
            start++;
        }
        while (end > start && isBlank(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    /** With the no-break and zero-width spaces that come along when a URL is copied from a page. */
    private static boolean isBlank(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x200B || c == 0xFEFF;
    }

    private static IllegalArgumentException tooLong() {
        return new InvalidValueException(Message.of("domain.url-too-long", MAX_BYTES));
    }
}
