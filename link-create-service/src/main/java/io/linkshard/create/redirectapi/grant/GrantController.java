package io.linkshard.create.redirectapi.grant;

import io.linkshard.common.Json;
import io.linkshard.common.code.ShortCode;
import io.linkshard.common.internal.Grant;
import io.linkshard.common.internal.InternalApi;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.redirectapi.InternalBody;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.regex.Pattern;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@InRole(ServiceRole.API)
class GrantController {
    private static final Pattern ID = Pattern.compile("[0-9a-f]{32}");
    private static final Pattern VISITOR = Pattern.compile("[0-9a-f]{16}");

    private final Grants grants;

    GrantController(Grants grants) {
        this.grants = grants;
    }

    @PostMapping(path = InternalApi.GRANT, produces = MediaType.APPLICATION_JSON_VALUE)
    byte[] grant(HttpServletRequest http) {
        return Json.write(grants.decide(List.of(checked(InternalBody.read(http, Grant.Request.class))))
                .get(0));
    }

    @PostMapping(path = InternalApi.GRANT_BATCH, produces = MediaType.APPLICATION_JSON_VALUE)
    byte[] grantAll(HttpServletRequest http) {
        List<Grant.Request> requests =
                InternalBody.read(http, Grant.BatchRequest.class).requests();
        if (requests == null || requests.size() > Grant.MAX_BATCH || requests.contains(null)) {
            throw ApiException.invalid("requests", Message.of("redirectapi.wrong-body"));
        }
        return Json.write(new Grant.BatchResponse(
                grants.decide(requests.stream().map(GrantController::checked).toList())));
    }

    private static Grant.Request checked(Grant.Request request) {
        if (request.code() == null || ShortCode.parseOrNull(request.code()) == null) {
            throw ApiException.invalid("code", Message.of("redirectapi.not-a-code"));
        }
        if (request.id() == null || !ID.matcher(request.id()).matches()) {
            throw ApiException.invalid("id", Message.of("redirectapi.not-a-grant-id"));
        }
        if (request.visitor() == null || !VISITOR.matcher(request.visitor()).matches()) {
            throw ApiException.invalid("visitor", Message.of("redirectapi.not-a-visitor"));
        }
        return request;
    }
}
