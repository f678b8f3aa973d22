package io.linkshard.redirect.visitor;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.linkshard.common.entry.Rule;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A coarse reading of the User-Agent header, quick enough for the event loop. Statistics use a full parser instead.
 *
 * @param device one of {@link Rule.When#DEVICES}, or empty
 * @param os one of {@link Rule.When#SYSTEMS}, or empty
 * @param bot whether this seems to be no person. It errs towards yes, which costs a person one press of a button.
 */
public record Agent(String device, String os, boolean bot) {
    private static final Agent NAMELESS = new Agent("", "", true);

    private static final List<String> BOT_WORDS = List.of(
            "bot",
            "crawl",
            "spider",
            "slurp",
            "preview",
            "scan",
            "monitor",
            "check",
            "fetch",
            "scrap",
            "headless",
            "phantomjs",
            "lighthouse",
            "http:",
            "https:",
            "www.",
            ".com",
            "@",
            "compatible;",
            "facebookexternalhit",
            "whatsapp",
            "google-",
            "-google",
            "googleother",
            "proxy",
            "validator",
            "synthetic",
            "uptime",
            "archiv",
            "ms-office",
            "microsoft office",
            "outlook",
            "proofpoint",
            "mimecast",
            "barracuda",
            "pingdom",
            "selenium",
            "playwright",
            "puppeteer",
            "inspect",
            "agent");

    /** How browsers begin, and the two tools that people open links with by hand. */
    private static final List<String> PERSON_STARTS = List.of("mozilla/", "opera/", "ucweb/", "curl/", "wget/");

    private static final LoadingCache<String, Agent> SEEN =
            Caffeine.newBuilder().maximumSize(4096).executor(Runnable::run).build(Agent::read);

    public static Agent of(@Nullable String userAgent) {
        return userAgent == null ? NAMELESS : SEEN.get(userAgent);
    }

    private static Agent read(String userAgent) {
        // Cubot makes phones.
        String text = userAgent.toLowerCase(Locale.ROOT).replace("cubot", "");
        String os = os(text);
        boolean bot = PERSON_STARTS.stream().noneMatch(text::startsWith)
                || BOT_WORDS.stream().anyMatch(text::contains)
                || (os.isEmpty() && text.startsWith("mozilla/"));
        return new Agent(device(text, os), os, bot);
    }

    private static String os(String text) {
        if (text.contains("harmony")) {
            return "harmonyos";
        } else if (text.contains("windows")) {
            return "windows";
        } else if (text.contains("android")) {
            return "android";
        } else if (text.contains("iphone") || text.contains("ipad") || text.contains("ipod")) {
            return "ios";
        } else if (text.contains("cros ")) {
            return "chromeos";
        } else if (text.contains("macintosh")) {
            // Apps on an iPad claim a Mac, but add the mobile build.
            return text.contains("mobile/") ? "ios" : "macos";
        }
        return text.contains("linux") || text.contains("x11") ? "linux" : "";
    }

    private static String device(String text, String os) {
        if (text.contains("ipad")
                || (text.contains("tablet") && !os.equals("windows"))
                || (os.equals("ios") && text.contains("macintosh"))) {
            return "tablet";
        } else if (text.contains("mobi") || text.contains("phone") || text.contains("opera mini")) {
            return "mobile";
        } else if (text.contains("android")) {
            return "tablet";
        }
        return os.isEmpty() ? "" : "desktop";
    }
}
