package io.linkshard.create.analytics.ingest;

import com.dynatrace.hash4j.hashing.Hashing;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.github.bucket4j.Bucket;
import io.linkshard.common.click.ClickEvent;
import io.linkshard.common.useragent.UserAgent;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;
import ua_parser.Parser;

/**
 * Adds the names of the browser and the operating system to what {@link UserAgent} tells. They come from ua-parser,
 * which takes hundreds of microseconds for each header, and so is behind a cache, as is {@link BotAgents}. Each workspace
 * has an allowance of new headers, or one whose visitors all differ would hold up everybody's counting.
 */
final class UserAgentParser {
    /** Each is empty where it is not known. */
    record Agent(String browser, String os, String device, boolean bot) {}

    private static final Agent NAMELESS = new Agent("", "", "", false);
    private static final int MAX_NAME = 40;
    private static final int NEW_HEADERS_A_SECOND = 50;
    static final int NEW_HEADERS_AT_ONCE = 2_000;

    /** Browsers, mostly those inside apps, that the parser takes for the one they are built on. The first wins. */
    private static final List<Map.Entry<String, String>> BROWSER_MARKS = List.of(
            Map.entry("micromessenger/", "WeChat"),
            Map.entry("alipayclient/", "Alipay"),
            Map.entry("dingtalk/", "DingTalk"),
            Map.entry("weibo__", "Weibo"),
            Map.entry("musical_ly", "TikTok"),
            Map.entry("trill_", "TikTok"),
            Map.entry("aweme", "Douyin"),
            Map.entry("kakaotalk", "KakaoTalk"),
            Map.entry("metaiab", "Facebook"),
            Map.entry(" ddg/", "DuckDuckGo"),
            Map.entry("ucmobile/", "UC Browser"),
            Map.entry("yasearchbrowser/", "Yandex Browser"),
            Map.entry("vivaldi/", "Vivaldi"),
            Map.entry("brave/", "Brave"),
            Map.entry("edgios/", "Edge"),
            Map.entry("crios/", "Chrome"));

    /** Each claims to be those after it too. */
    private static final List<Map.Entry<String, String>> COMMON_BROWSERS = List.of(
            Map.entry("[fb", "Facebook"),
            Map.entry("instagram", "Instagram"),
            Map.entry("; wv)", "Android WebView"),
            Map.entry("samsungbrowser/", "Samsung Internet"),
            Map.entry("edg/", "Edge"),
            Map.entry("edga/", "Edge"),
            Map.entry("opr/", "Opera"),
            Map.entry("firefox/", "Firefox"),
            Map.entry("fxios/", "Firefox"),
            Map.entry("chrome/", "Chrome"),
            Map.entry("safari/", "Safari"));

    private static final Map<String, String> COMMON_SYSTEMS = Map.of(
            "windows",
            "Windows",
            "macos",
            "macOS",
            "ios",
            "iOS",
            "android",
            "Android",
            "linux",
            "Linux",
            "chromeos",
            "ChromeOS",
            "harmonyos",
            "HarmonyOS");

    private static final Map<String, String> NAMES = Map.of(
            "Other", "",
            "Mac OS X", "macOS",
            "Chrome OS", "ChromeOS",
            "Chrome Mobile WebView", "Android WebView",
            "Mobile Safari UI/WKWebView", "iOS WebView",
            "IE", "Internet Explorer");

    /** The device and the system have breakdowns of their own, so "Chrome Mobile iOS" is Chrome. */
    private static final Pattern EDITION = Pattern.compile("^Mobile | Mobile| iOS$");

    private final SingletonSupplier<Parser> parser = SingletonSupplier.of(Parser::new);

    private final BotAgents bots = new BotAgents();

    /** By hash, so that long headers take no room. */
    private final Cache<Long, Agent> seen =
            Caffeine.newBuilder().maximumSize(100_000).executor(Runnable::run).build();

    private final LoadingCache<Long, Bucket> allowances = Caffeine.newBuilder()
            .maximumSize(10_000)
            .build(workspace -> Bucket.builder()
                    .addLimit(limit -> limit.capacity(NEW_HEADERS_AT_ONCE)
                            .refillGreedy(NEW_HEADERS_A_SECOND, Duration.ofSeconds(1)))
                    .build());

    Agent read(@Nullable String userAgent, long workspace) {
        if (userAgent == null || userAgent.isBlank()) {
            return NAMELESS;
        }
        long hash = Hashing.komihash5_0().hashCharsToLong(userAgent);
        Agent known = seen.getIfPresent(hash);
        if (known != null) {
            return known;
        }
        return allowances.get(workspace).tryConsume(1)
                ? seen.get(hash, same -> parse(userAgent, true))
                : parse(userAgent, false);
    }

    /** @param thorough false to do without ua-parser, and so to name only the common browsers and systems */
    Agent parse(String header, boolean thorough) {
        String userAgent = header.substring(0, Math.min(header.length(), ClickEvent.MAX_HEADER));
        String text = userAgent.toLowerCase(Locale.ROOT);
        String browser = marked(text, BROWSER_MARKS)
                .orElseGet(() -> thorough
                        ? name(parser.obtain().parseUserAgent(userAgent).family)
                        : marked(text, COMMON_BROWSERS).orElse(""));
        UserAgent agent = UserAgent.of(userAgent);
        String os = thorough && !agent.os().equals("harmonyos")
                ? name(parser.obtain().parseOS(userAgent).family)
                : COMMON_SYSTEMS.getOrDefault(agent.os(), "");
        return new Agent(browser.intern(), os.intern(), agent.device(), bots.isBot(userAgent));
    }

    private static Optional<String> marked(String text, List<Map.Entry<String, String>> marks) {
        return marks.stream()
                .filter(mark -> text.contains(mark.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    private static String name(@Nullable String family) {
        if (family == null || family.length() > MAX_NAME) {
            return "";
        }
        return NAMES.getOrDefault(family, EDITION.matcher(family).replaceAll(""));
    }
}
