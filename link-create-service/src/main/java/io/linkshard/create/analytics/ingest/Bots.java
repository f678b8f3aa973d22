package io.linkshard.create.analytics.ingest;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Tells programs from people by what their User-Agent says. It takes evidence to be called a bot: an agent that is
 * merely strange is a person, since somebody may be paid for the click.
 */
final class Bots {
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

    private Bots() {}

    static boolean isBot(String userAgent) {
        String text = userAgent.toLowerCase(Locale.ROOT);
        return BOT.matcher(text).find()
                || WORDS.stream().anyMatch(text::contains)
                || STARTS.stream().anyMatch(text::startsWith)
                || EMAIL.matcher(text).find()
                || (text.contains("(compatible;") && !text.contains("msie") && !text.contains("konqueror"))
                || text.startsWith("microsoft office");
    }

    private static List<String> words(String text) {
        return List.of(text.strip().split("\\s+"));
    }
}
