package io.linkshard.create.account.signon;

import io.linkshard.create.account.Role;
import java.time.Duration;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param issuer the identity provider; empty for no single sign-on
 * @param allowedDomains of verified e-mail addresses; empty for anybody whom the provider lets in
 * @param adminGroup whose members are administrators; empty if the provider has no say in that
 * @param sessionLifetime after which the provider is asked again, however busy the session
 */
@ConfigurationProperties("link.oidc")
public record OidcSettings(
        @DefaultValue("") String issuer,
        @DefaultValue("") String clientId,
        @DefaultValue("") String clientSecret,
        @DefaultValue({"openid", "profile", "email"}) List<String> scopes,
        @DefaultValue List<String> allowedDomains,
        @DefaultValue("groups") String groupsClaim,
        @DefaultValue List<GroupGrant> groups,
        @DefaultValue("") String adminGroup,
        @DefaultValue("24h") Duration sessionLifetime) {

    /** A workspace is named by its id, since any owner could give theirs a name. */
    public record GroupGrant(
            @DefaultValue("") String name,
            long workspace,
            @DefaultValue("editor") Role role) {
        public GroupGrant {
            if (name.isEmpty() || workspace < 1) {
                throw new IllegalArgumentException("Each of link.oidc.groups needs a name, and the id of a workspace");
            }
        }
    }

    public OidcSettings {
        if (issuer.isEmpty() != clientId.isEmpty() || issuer.isEmpty() != clientSecret.isEmpty()) {
            throw new IllegalArgumentException(
                    "link.oidc.issuer, link.oidc.client-id and link.oidc.client-secret must be set together");
        }
        if (!issuer.isEmpty() && !issuer.matches("https?://\\S{1,900}")) {
            throw new IllegalArgumentException("link.oidc.issuer must be a URL");
        }
        if (!scopes.contains("openid")) {
            throw new IllegalArgumentException("link.oidc.scopes must include openid");
        }
        if (sessionLifetime.toMinutes() < 1) {
            throw new IllegalArgumentException("link.oidc.session-lifetime must be at least 1 minute");
        }
    }

    public boolean enabled() {
        return !issuer.isEmpty();
    }

    @Override
    public String toString() {
        return "OidcSettings " + issuer;
    }
}
