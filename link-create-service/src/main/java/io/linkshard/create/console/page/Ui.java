package io.linkshard.create.console.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.code.ShortCode;
import io.linkshard.common.entry.Variant;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.form.Form;
import io.linkshard.create.console.i18n.Localizer;
import io.linkshard.create.link.view.LinkView;
import io.linkshard.create.platform.web.Keyset;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URLDecoder;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.servlet.support.RequestContextUtils;

/** One request's addresses and messages, besides its language. Templates call it {@code ui}. */
public final class Ui extends Localizer {
    public static final String ATTRIBUTE = "ui";

    public static final int TABLE_ROWS = 50;

    private final HttpServletRequest request;
    private final String theme;
    private final UiFactory factory;

    public Ui(HttpServletRequest request, Locale locale, ZoneId zone, String theme, Instant now, UiFactory factory) {
        super(factory.messages(), locale, zone, now);
        this.request = request;
        this.theme = theme;
        this.factory = factory;
    }

    public static Ui of(HttpServletRequest request) {
        return (Ui) requireNonNull(request.getAttribute(ATTRIBUTE));
    }

    public HttpServletRequest request() {
        return request;
    }

    public String theme() {
        return theme;
    }

    /** A URL as people read it: without its scheme, and a code in another script as it was typed. */
    public String bare(String url) {
        String bare = url.replaceFirst("^https?://", "");
        try {
            String readable = URLDecoder.decode(bare.replace("+", "%2B"), UTF_8);
            boolean onlyLetters = readable.codePoints().allMatch(c -> c < 128 || ShortCode.mayHold(c));
            return onlyLetters && !bare.matches(".*%[0-7].*") ? readable : bare;
        } catch (IllegalArgumentException e) {
            return bare;
        }
    }

    /** Where the visitors go whom no rule catches. An A/B test takes them all, and leaves the link's own URL unused. */
    public List<String> destinations(LinkView link) {
        return link.variants().isEmpty()
                ? List.of(link.url())
                : link.variants().stream().map(Variant::url).distinct().toList();
    }

    /** The {@link #destinations} on one line. */
    public String leadsTo(LinkView link) {
        return link.url().isEmpty()
                ? text("link.no-destination")
                : destinations(link).stream().map(this::bare).collect(Collectors.joining(" · "));
    }

    public String asset(String name) {
        return factory.asset(name);
    }

    /** The address of a link's page, or of something under it. */
    public String path(String code, @Nullable String domain, String under) {
        String query = domain == null || factory.isDefault(domain) ? "" : "?domain=" + ConsolePaths.encode(domain);
        return ConsolePaths.LINKS + "/" + ConsolePaths.encode(code) + under + query;
    }

    /** Empty if the request has none. */
    public String parameter(String name) {
        return requireNonNullElse(request.getParameter(name), "");
    }

    @Nullable
    public String parameterOrNull(String name) {
        return parameter(name).isBlank() ? null : parameter(name);
    }

    /** The page of a table that the request asks for. */
    public Keyset keyset() {
        return Keyset.of(parameterOrNull("cursor"), TABLE_ROWS);
    }

    /** This page's address, with parameters changed: names and values in turn, where null removes. */
    public String here(@Nullable String... changes) {
        PageAddress address = address();
        for (int i = 0; i < changes.length; i += 2) {
            address = address.with(requireNonNull(changes[i]), changes[i + 1]);
        }
        return address.toString();
    }

    /** This page's address, without its empty parameters. */
    public PageAddress address() {
        // A form's fields, which may hold a password, must never end up in an address.
        Map<String, String[]> parameters = request.getMethod().equals("GET") ? request.getParameterMap() : Map.of();
        return new PageAddress(
                request.getRequestURI(),
                parameters.entrySet().stream()
                        .flatMap(parameter -> Stream.of(parameter.getValue())
                                .filter(value -> !value.isEmpty())
                                .map(value -> new PageAddress.Field(parameter.getKey(), value)))
                        .distinct()
                        .toList());
    }

    /** Another address with this page's parameters. */
    public String at(String path) {
        return address().at(path).toString();
    }

    /** What the request before this one left to be shown. */
    public @Nullable Object flash(String name) {
        Map<String, ?> flash = RequestContextUtils.getInputFlashMap(request);
        return flash == null ? null : flash.get(name);
    }

    /** The form of this name as it was just refused, or else empty. */
    public Form form(String name) {
        return flash(Submission.REFUSED) instanceof Form refused
                        && refused.name().equals(name)
                ? refused
                : new Form(name);
    }
}
