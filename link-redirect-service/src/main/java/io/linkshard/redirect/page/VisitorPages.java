package io.linkshard.redirect.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.entry.Hosts;
import io.linkshard.common.entry.Preview;
import io.linkshard.redirect.visitor.AcceptLanguage;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.util.HtmlUtils;

/**
 * The pages in each language, read once at start. A page is HTML with {@code {{name}}} for its placeholders; the only
 * ones left to fill for a request are {@code error}, {@code destination}, {@code host} and {@code note}.
 */
@Component
public final class VisitorPages {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{([\\w.-]+)}}");

    private static final Pattern EMPTY_TAG = Pattern.compile("<meta [^>]* content=\"\">\\R");

    private final Translation english;
    private final Translation chinese;

    VisitorPages(PageSettings settings) throws IOException {
        english = new Translation("en", settings);
        chinese = new Translation("zh", settings);
    }

    public Translation in(@Nullable String acceptLanguage) {
        String best = AcceptLanguage.best(
                acceptLanguage, tag -> AcceptLanguage.within(tag, "en") || AcceptLanguage.within(tag, "zh"));
        return best != null && best.startsWith("zh") ? chinese : english;
    }

    /** The pages in one language. */
    public static final class Translation {
        private final Properties texts = new Properties();
        private final String card;
        private final Map<VisitorPage, String> templates = new EnumMap<>(VisitorPage.class);
        private final Map<VisitorPage, byte[]> plain = new EnumMap<>(VisitorPage.class);

        private Translation(String language, PageSettings settings) throws IOException {
            texts.load(new StringReader(resource(language + ".properties")));
            card = resource("card.html");
            for (VisitorPage page : VisitorPage.values()) {
                String html = readOverride(settings, page.fileName() + "." + language + ".html");
                html = html != null ? html : readOverride(settings, page.fileName() + ".html");
                html = html != null ? html : resource("layout.html").replace("{{body}}", body(page));
                templates.put(
                        page,
                        fill(html, name -> texts.getProperty(page.fileName() + "." + name, texts.getProperty(name))));
                plain.put(page, render(page, Map.of()));
            }
        }

        /** Shared, so not to be changed. */
        public byte[] plain(VisitorPage page) {
            return requireNonNull(plain.get(page));
        }

        public byte[] wrongPassword() {
            return render(VisitorPage.PASSWORD, Map.of("error", texts.getProperty("wrong-password")));
        }

        public byte[] tooManyAttempts() {
            return render(VisitorPage.PASSWORD, Map.of("error", texts.getProperty("too-many-attempts")));
        }

        /** @param varies whether some visitors are sent elsewhere */
        public byte[] preview(String destination, boolean varies) {
            return render(
                    VisitorPage.PREVIEW,
                    Map.of(
                            "destination",
                            destination,
                            "host",
                            Hosts.of(destination),
                            "note",
                            varies ? texts.getProperty("varies") : ""));
        }

        /** Holds only what the owner wrote for it. The button is for a person who was taken for a chat app. */
        public byte[] card(Preview preview) {
            Map<String, String> values = Map.of(
                    "title", requireNonNullElse(preview.title(), ""),
                    "description", requireNonNullElse(preview.description(), ""),
                    "image", requireNonNullElse(preview.imageUrl(), ""),
                    "kind", preview.imageUrl() == null ? "summary" : "summary_large_image");
            String html = fill(card, name -> values.getOrDefault(name, texts.getProperty(name)));
            return EMPTY_TAG.matcher(html).replaceAll("").getBytes(UTF_8);
        }

        private byte[] render(VisitorPage page, Map<String, String> values) {
            return fill(requireNonNull(templates.get(page)), name -> values.getOrDefault(name, ""))
                    .getBytes(UTF_8);
        }
    }

    /** Every value is escaped. A placeholder with no value stays as it is. */
    private static String fill(String html, Function<String, @Nullable String> values) {
        return PLACEHOLDER.matcher(html).replaceAll(placeholder -> {
            String value = values.apply(placeholder.group(1));
            return Matcher.quoteReplacement(value == null ? placeholder.group() : HtmlUtils.htmlEscape(value, "UTF-8"));
        });
    }

    private static String body(VisitorPage page) throws IOException {
        return switch (page) {
            case NOT_FOUND, GONE, UNAVAILABLE -> "";
            case NEUTRAL, PASSWORD, PREVIEW -> resource(page.fileName() + ".html");
        };
    }

    private static @Nullable String readOverride(PageSettings settings, String name) {
        Path file = Path.of(settings.dir(), name);
        try {
            return !settings.dir().isEmpty() && Files.exists(file) ? Files.readString(file) : null;
        } catch (IOException e) {
            throw new IllegalArgumentException("link.pages.dir: cannot read " + file + " as UTF-8 text", e);
        }
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = requireNonNull(VisitorPages.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
