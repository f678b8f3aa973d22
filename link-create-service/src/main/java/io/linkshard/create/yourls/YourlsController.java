package io.linkshard.create.yourls;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.limit.FairShares;
import io.linkshard.create.account.web.QueryKeys;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Problems;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.FormFields;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.RestController;

@RestController
@InRole(ServiceRole.API)
class YourlsController {
    private final QueryKeys keys;
    private final FairShares shares;
    private final YourlsActions actions;

    YourlsController(QueryKeys keys, FairShares shares, YourlsActions actions) {
        this.shares = shares;
        this.keys = keys;
        this.actions = actions;
    }

    /** Some clients add the script's name to the address that they are given, and some do not. */
    @RequestMapping(
            path = {"/api/yourls/yourls-api.php", "/api/yourls"},
            method = {RequestMethod.GET, RequestMethod.POST})
    void call(HttpServletRequest request, HttpServletResponse response) throws IOException {
        YourlsAnswer.Format format = YourlsAnswer.Format.XML;
        YourlsAnswer answer;
        try {
            YourlsParameters parameters = new YourlsParameters(FormFields.of(request));
            format = parameters.format();
            Caller caller = keys.authenticate(parameters.get("signature"), request, whyRefused(parameters));
            try (var permit = shares.requests.acquire(caller.workspaceId())) {
                answer = actions.run(caller, parameters);
            }
        } catch (RuntimeException e) {
            ApiException error = Problems.explain(e);
            Problems.setRetryAfter(response, error);
            answer = YourlsAnswer.failure(error);
        }
        answer.send(format, response);
    }

    /** A timed signature is a hash of the time and the key. Checking it takes the key itself, which is not stored. */
    private static Message whyRefused(YourlsParameters parameters) {
        return parameters.get("timestamp") == null
                ? Message.of("yourls.key-required")
                : Message.of("yourls.no-timed-signatures");
    }
}
