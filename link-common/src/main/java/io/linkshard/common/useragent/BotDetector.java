package io.linkshard.common.useragent;

import java.util.List;
import java.util.regex.Pattern;

/** Tells programs from people by what their User-Agent says. Every method takes the header in lower case. */
final class BotDetector {
    /** Anywhere in the text. An address or a URL is how polite crawlers say whom to complain to. */
    private static final List<String> WORDS = words("""
            crawl spider slurp scrap archiver indexer classifier validator checker monitor uptime scanner
            preview unfurl fetcher onebox embedly iframely opengraph externalhit meta-external vkshare urllookup
            imageproxy imgproxy mailproxy twilioproxy github-camo cardyb pleroma akkoma friendica mastodon/
            http:// https:// www. mailto: headless phantomjs lighthouse selenium playwright puppeteer prerender
            googleother google-read-aloud google-safety google-inspectiontool google-pagerenderer -google
            googlemessages pingdom statuscake site24x7 synthetic checkly gtmetrix blackbox kube-probe zabbix
            nagios check_http healthcheck proofpoint mimecast barracuda safelinks urlscan virustotal censys zgrab
            masscan nmap nikto nuclei expanse netcraft httpclient http-client http_client
            """);

    /** At the start: messengers fetch previews under their bare names, and libraries are nobody's browser. */
    private static final List<String> STARTS = words("""
            whatsapp viber signal/ slack telegram discord skype bluesky tumblr/ hatena ning/ fastmail pinterest/
            python aiohttp okhttp java/ axios/ node undici got/ deno/ bun/ ruby faraday guzzle php libwww lwp
            reqwest dart/ reactornetty restsharp postmanruntime colly
            """);

    /** At the end of a word, which leaves out Botswana's networks, and not in Cubot's phones. */
    private static final Pattern BOT = Pattern.compile("(?<!cu)bots?(?![a-z])");

    private static final Pattern EMAIL = Pattern.compile("\\w@[a-z][a-z0-9-]*\\.[a-z]{2}");

    /** Anywhere in the text. They are common in bots' headers, and not unknown in people's. */
    private static final List<String> HINTS = words("""
            bot scan check fetch http: https: .com @ compatible; whatsapp google- proxy archiv ms-office outlook
            inspect agent
            """);

    private static final List<String> BROWSER_STARTS = words("mozilla/ opera/ ucweb/");

    private BotDetector() {}

    /** Whether there is evidence of a bot. A header that is merely strange is none. */
    static boolean isBot(String text) {
        return BOT.matcher(text).find()
                || WORDS.stream().anyMatch(text::contains)
                || STARTS.stream().anyMatch(text::startsWith)
                || EMAIL.matcher(text).find()
                || (text.contains("(compatible;") && !text.contains("msie") && !text.contains("konqueror"))
                || text.startsWith("microsoft office");
    }

    /** Whether the text is unlike a browser's, or has a word that hints at a bot. */
    static boolean isSuspect(String text, boolean namesSystem) {
        // Cubot makes phones.
        String rest = text.replace("cubot", "");
        return !(startsLikeBrowser(text) || isCommandLine(text))
                || (text.startsWith("mozilla/") && !namesSystem)
                || HINTS.stream().anyMatch(rest::contains)
                || text.contains("microsoft office");
    }

    static boolean startsLikeBrowser(String text) {
        return BROWSER_STARTS.stream().anyMatch(text::startsWith);
    }

    /** The two tools that people open links with by hand. */
    static boolean isCommandLine(String text) {
        return text.startsWith("curl/") || text.startsWith("wget/");
    }

    private static List<String> words(String text) {
        return List.of(text.strip().split("\\s+"));
    }
}
