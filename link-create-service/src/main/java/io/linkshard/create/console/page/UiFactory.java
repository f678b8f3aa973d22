package io.linkshard.create.console.page;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.i18n.Localizer;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.shortdomain.Domains;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Clock;
import java.time.ZoneId;
import java.util.Locale;
import org.springframework.context.MessageSource;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.resource.ResourceUrlProvider;
import org.springframework.web.util.WebUtils;

/** Makes each request's {@link Ui}, from the preferences that the console's script keeps in cookies. */
@Component
@InRole(ServiceRole.API)
public final class UiFactory {
    private final MessageSource messages;
    private final ResourceUrlProvider assets;
    private final Domains domains;
    private final Clock clock;

    public UiFactory(MessageSource messages, ResourceUrlProvider assets, Domains domains, Clock clock) {
        this.messages = messages;
        this.assets = assets;
        this.domains = domains;
        this.clock = clock;
    }

    public Ui forRequest(HttpServletRequest request) {
        String chosen = preference(request, "language");
        String language = chosen.isEmpty() ? request.getLocale().getLanguage() : chosen;
        String theme = preference(request, "theme");
        return new Ui(
                request,
                language.equals("zh") ? Locale.SIMPLIFIED_CHINESE : Locale.ENGLISH,
                Localizer.zoneOf(preference(request, "zone"), ZoneId.of("UTC")),
                theme.equals("light") || theme.equals("dark") ? theme : "auto",
                clock.instant(),
                this);
    }

    MessageSource messages() {
        return messages;
    }

    String asset(String name) {
        return requireNonNull(assets.getForLookupPath(ConsolePaths.STATIC + name), name);
    }

    boolean isDefault(String domain) {
        return domains.byId(LinkKey.DEFAULT_DOMAIN).host().equals(domain);
    }

    private static String preference(HttpServletRequest request, String name) {
        Cookie cookie = WebUtils.getCookie(request, "linkshard-" + name);
        return cookie == null ? "" : cookie.getValue();
    }
}
