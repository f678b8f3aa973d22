package io.linkshard.redirect.visit;

import io.linkshard.common.useragent.UserAgent;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The programs that fetch a link to show a card for it. Search engines are not among them, and follow the redirect. */
final class CardFetchers {

    private static final List<String> NAMES = List.of("""
            facebookexternalhit facebot twitterbot linkedinbot slackbot slack-imgproxy discordbot telegrambot whatsapp
            skypeuripreview microsoftpreview viber signal/ pinterest redditbot mastodon pleroma akkoma misskey cardyb
            bluesky vkshare kakaotalk-scrap line-poker snapchat googlemessages mattermost rocket.chat synapse zoombot
            embedly iframely onebox opengraph unfurl""".split("\\s+"));

    private CardFetchers() {}

    /** An app's own browser may carry the app's name too, and that is a person. */
    static boolean includes(@Nullable String userAgent) {
        return userAgent != null
                && UserAgent.of(userAgent).bot()
                && NAMES.stream().anyMatch(userAgent.toLowerCase(Locale.ROOT)::contains);
    }
}
