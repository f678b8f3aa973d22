package io.linkshard.common.useragent;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.linkshard.common.click.ClickEvent;
import io.linkshard.common.entry.Rule;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a User-Agent header says of its sender, read quickly enough for an event loop.
 *
 * @param os one of {@link Rule.When#SYSTEMS}, or empty
 * @param formFactor what rules match: one of {@link Rule.When#DEVICES}, or empty
 * @param device what statistics show: the form factor, unless it is a {@code tv} or a {@code console}; empty for curl
 *     and wget
 * @param browser whether the header starts as browsers' headers do
 * @param bot whether a few words give evidence of a bot. Statistics go by a slower public list, in the create service.
 * @param maybeBot whether there is any doubt that this is a person. Limited links use this, since a wrong guess costs a
 *     person only the press of a button.
 */
public record UserAgent(String os, String formFactor, String device, boolean browser, boolean bot, boolean maybeBot) {
    private static final LoadingCache<String, UserAgent> CACHE =
            Caffeine.newBuilder().maximumSize(4096).executor(Runnable::run).build(UserAgent::classify);

    public static UserAgent of(@Nullable String header) {
        return CACHE.get(header == null ? "" : header.substring(0, Math.min(header.length(), ClickEvent.MAX_HEADER)));
    }

    private static UserAgent classify(String header) {
        String text = header.toLowerCase(Locale.ROOT);
        String os = os(text);
        String formFactor = formFactor(text, os);
        boolean commandLine = BotDetector.isCommandLine(text);
        boolean bot = !commandLine && BotDetector.isBot(text);
        return new UserAgent(
                os,
                formFactor,
                commandLine ? "" : device(text, formFactor),
                BotDetector.startsLikeBrowser(text),
                bot,
                BotDetector.isBot(text) || BotDetector.isSuspect(text, !os.isEmpty()));
    }

    private static String os(String text) {
        if (text.contains("harmony")) {
            return "harmonyos";
        } else if (text.contains("windows")) {
            return "windows";
        } else if (text.contains("android")) {
            return "android";
        } else if (has(text, "iphone", "ipad", "ipod")) {
            return "ios";
        } else if (text.contains("cros ")) {
            return "chromeos";
        } else if (text.contains("macintosh")) {
            // Apps on an iPad claim a Mac, but add the mobile build or the name of their iOS edition.
            return has(text, "mobile/", "crios/", "edgios/", "fxios/") ? "ios" : "macos";
        }
        return has(text, "linux", "x11") ? "linux" : "";
    }

    private static String formFactor(String text, String os) {
        if (text.contains("ipad")
                || (text.contains("tablet") && !os.equals("windows"))
                || (os.equals("ios") && text.contains("macintosh"))) {
            return "tablet";
        } else if (has(text, "mobi", "phone", "ipod", "opera mini")) {
            return "mobile";
        } else if (text.contains("android")) {
            return "tablet";
        }
        return os.isEmpty() ? "" : "desktop";
    }

    private static String device(String text, String formFactor) {
        if (has(text, "smart-tv", "smarttv", "appletv", "android tv", "googletv", "hbbtv", "crkey", "roku", "web0s")) {
            return "tv";
        }
        return has(text, "playstation", "xbox", "nintendo") ? "console" : formFactor;
    }

    private static boolean has(String text, String... words) {
        return Stream.of(words).anyMatch(text::contains);
    }
}
