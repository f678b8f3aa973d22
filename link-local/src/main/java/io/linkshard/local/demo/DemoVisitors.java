package io.linkshard.local.demo;

import io.linkshard.common.click.ClickEvent;
import io.linkshard.common.code.LinkKey;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/** Makes up a sample's visitors: fewer at weekends and at night, and a crowd after each mailing. */
record DemoVisitors(DemoLink sample, long workspace, long group) {
    private static final long DAY = Duration.ofDays(1).toMillis();
    private static final int DAYS = 30;
    private static final int DAYS_BETWEEN_MAILINGS = 17;

    private static final String WEBKIT = " AppleWebKit/537.36 (KHTML, like Gecko) ";
    private static final String SAFARI = " AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 ";
    private static final String WINDOWS = "Mozilla/5.0 (Windows NT 10.0; Win64; x64)";
    private static final String ANDROID = "Mozilla/5.0 (Linux; Android 14; K)" + WEBKIT;

    /** The commonest first, as are the places. */
    private static final List<String> BROWSERS = List.of(
            "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X)" + SAFARI + "Mobile/15E148 Safari/604.1",
            ANDROID + "Chrome/130.0.0.0 Mobile Safari/537.36",
            WINDOWS + WEBKIT + "Chrome/130.0.0.0 Safari/537.36",
            "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)" + SAFARI + "Safari/605.1.15",
            ANDROID + "SamsungBrowser/26.0 Chrome/122.0.0.0 Mobile Safari/537.36",
            WINDOWS + WEBKIT + "Chrome/130.0.0.0 Safari/537.36 Edg/130.0.0.0",
            "Mozilla/5.0 (iPad; CPU OS 18_0 like Mac OS X)" + SAFARI + "Mobile/15E148 Safari/604.1",
            "Mozilla/5.0 (X11; Linux x86_64; rv:131.0) Gecko/20100101 Firefox/131.0",
            "facebookexternalhit/1.1");

    private static final List<String> PLACES =
            List.of("en-US", "de-DE", "en-GB", "zh-CN", "fr-FR", "pt-BR", "ja-JP", "en-IN", "es-ES", "nl-NL");

    List<ClickEvent> monthUntil(Instant now) {
        List<ClickEvent> visits = new ArrayList<>();
        long today = now.toEpochMilli() / DAY;
        for (long day = today - DAYS; day <= today; day++) {
            SplittableRandom random = new SplittableRandom(31L * sample.code().hashCode() + day);
            boolean weekend = (day + 3) % 7 >= 5;
            int sinceMailing = Math.floorMod(day + sample.code().length() / 2, DAYS_BETWEEN_MAILINGS);
            double busy = (weekend ? 0.7 : 1) * (1 + 1.8 * Math.exp(-sinceMailing / 2.0)) * random.nextDouble(0.8, 1.2);
            for (int i = 0; i < sample.daily() * busy; i++) {
                visits.add(visit(day * DAY + (long) (DAY * (random.nextDouble() + random.nextDouble()) / 2), random));
            }
        }
        visits.removeIf(visit -> visit.time() > now.toEpochMilli());
        return visits;
    }

    private ClickEvent visit(long time, SplittableRandom random) {
        HexFormat hex = HexFormat.of();
        // A person keeps their place and browser, and some come back.
        SplittableRandom person = new SplittableRandom(
                sample.code().hashCode() + (long) (Math.pow(random.nextDouble(), 4) * 200 * sample.daily()));
        String place = favouringFirst(PLACES, person);
        List<String> variants = sample.variants();
        String referrer =
                sample.referrers().get(random.nextInt(sample.referrers().size()));
        return new ClickEvent(
                ClickEvent.VERSION,
                hex.toHexDigits(time, 12) + "0000" + hex.toHexDigits(random.nextLong()),
                time,
                LinkKey.DEFAULT_DOMAIN,
                sample.code(),
                workspace,
                group,
                sample.tags(),
                false,
                variants.isEmpty() ? null : variants.get(random.nextInt(variants.size())),
                referrer.isEmpty() ? null : "https://" + referrer + "/",
                favouringFirst(BROWSERS, person),
                place.toLowerCase(Locale.ROOT),
                place.substring(3),
                null,
                hex.toHexDigits(person.nextLong()),
                false);
    }

    private static String favouringFirst(List<String> options, SplittableRandom random) {
        return options.get((int) (Math.min(random.nextDouble(), Math.pow(random.nextDouble(), 1.3)) * options.size()));
    }
}
