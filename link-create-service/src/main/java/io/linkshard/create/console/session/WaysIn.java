package io.linkshard.create.console.session;

import io.linkshard.create.account.AccountSettings;
import io.linkshard.create.account.signon.OidcSettings;
import io.linkshard.create.account.user.PasswordResets;
import io.linkshard.create.account.user.SignIns;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import jakarta.annotation.PostConstruct;
import org.springframework.stereotype.Component;

/** How people can sign in to this installation. Templates know it by the name {@code ways}. */
@Component
@InRole(ServiceRole.API)
final class WaysIn {
    private final AccountSettings accounts;
    private final OidcSettings oidc;
    private final SignIns signIns;
    private final PasswordResets resets;

    WaysIn(AccountSettings accounts, OidcSettings oidc, SignIns signIns, PasswordResets resets) {
        this.accounts = accounts;
        this.oidc = oidc;
        this.signIns = signIns;
        this.resets = resets;
    }

    /** @throws IllegalArgumentException if there is no way in at all */
    @PostConstruct
    void check() {
        if (!passwords() && !signOn()) {
            throw new IllegalArgumentException("link.accounts.passwords can be false only with link.oidc.issuer");
        }
    }

    public boolean passwords() {
        return accounts.passwords();
    }

    public boolean signOn() {
        return oidc.enabled();
    }

    public boolean registration() {
        return signIns.registrationOpen();
    }

    public boolean resetMail() {
        return resets.byMail();
    }
}
