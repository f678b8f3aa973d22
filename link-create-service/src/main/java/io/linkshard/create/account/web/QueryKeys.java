package io.linkshard.create.account.web;

import io.linkshard.common.net.TrustedProxies;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.apikey.ApiKeyAuthenticator;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.Client;
import io.linkshard.create.platform.web.MemoryBudget;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** For other shorteners' APIs, whose clients send the key as a parameter. It counts as it would in a header. */
@Component
public final class QueryKeys {
    private final ApiKeyAuthenticator keys;
    private final TrustedProxies proxies;

    QueryKeys(ApiKeyAuthenticator keys, TrustedProxies proxies) {
        this.keys = keys;
        this.proxies = proxies;
    }

    /** @throws ApiException with this message, if the key is missing or not valid */
    public Caller authenticate(@Nullable String key, HttpServletRequest request, Message otherwise) {
        Caller caller = Optional.ofNullable(key)
                .flatMap(secret -> keys.authenticate(secret.strip(), Client.of(request, proxies)))
                .orElseThrow(() -> new ApiException(ErrorType.UNAUTHENTICATED, otherwise));
        MemoryBudget.Lease.of(request).chargeTo(caller.workspaceId());
        return caller;
    }
}
