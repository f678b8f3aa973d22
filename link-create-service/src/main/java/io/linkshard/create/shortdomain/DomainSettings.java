package io.linkshard.create.shortdomain;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.shortdomain.destination.Destination;
import java.util.Set;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param baseUrl what links on the default domain begin with
 * @param rootUrl where the default domain's {@code /} leads
 * @param notFoundUrl where its unknown codes lead
 */
@ConfigurationProperties("link")
record DomainSettings(
        @DefaultValue("") String baseUrl,
        @DefaultValue("") String rootUrl,
        @DefaultValue("") String notFoundUrl) {

    DomainSettings {
        if (!baseUrl.matches("(?i)https?://[^/?#@]+/?")) {
            throw new IllegalArgumentException(
                    "link.base-url (LINK_BASE_URL) must be set, to a scheme and host such as https://go.example.com");
        }
        baseUrl = checked("link.base-url", baseUrl).replaceFirst("/$", "");
        rootUrl = checked("link.root-url", rootUrl);
        notFoundUrl = checked("link.not-found-url", notFoundUrl);
    }

    ShortDomain defaultDomain() {
        return new ShortDomain(
                LinkKey.DEFAULT_DOMAIN,
                Destination.parse(baseUrl, Set.of()).authority(),
                baseUrl,
                rootUrl.isEmpty() ? null : rootUrl,
                notFoundUrl.isEmpty() ? null : notFoundUrl,
                false,
                Set.of(),
                DomainOptions.NONE);
    }

    private static String checked(String setting, String url) {
        try {
            return url.isEmpty() ? url : Destination.parse(url, Set.of()).url();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(setting + " " + e.getMessage(), e);
        }
    }
}
