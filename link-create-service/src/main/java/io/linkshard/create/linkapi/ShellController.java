package io.linkshard.create.linkapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.Json;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.domain.Domains;
import io.linkshard.create.link.Creation;
import io.linkshard.create.link.LinkCreator;
import io.linkshard.create.link.LinkRequests;
import io.linkshard.create.link.Origin;
import io.linkshard.create.problem.ApiException;
import io.linkshard.create.problem.Fields;
import io.linkshard.create.role.InRole;
import io.linkshard.create.role.ServiceRole;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Set;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

/** For shells: a form field in, the short URL out as plain text. */
@RestController
@InRole(ServiceRole.API)
class ShellController {
    private final LinkRequests requests;
    private final LinkCreator creator;
    private final Domains domains;

    ShellController(LinkRequests requests, LinkCreator creator, Domains domains) {
        this.requests = requests;
        this.creator = creator;
        this.domains = domains;
    }

    @PostMapping("/create")
    ResponseEntity<String> create(Caller caller, HttpServletRequest request) {
        caller.require(Role.EDITOR);
        ObjectNode body = Json.MAPPER.createObjectNode();
        request.getParameterMap().forEach((name, values) -> {
            // Most often this is the rest of a URL whose '&' was not encoded: shortening half of it would be worse.
            if (!Set.of("url", "code", "title", "domain", "group").contains(name) || values.length > 1) {
                throw ApiException.invalid(
                        Fields.abbreviate(name, 100),
                        "is not a known field, or is given twice. If it is part of the URL, encode that: curl --data-urlencode");
            }
            body.put(name, values[0]);
        });
        Creation.Done done = creator.create(requests.newLink(caller.workspaceId(), Origin.of(caller, "shell"), body));
        return ResponseEntity.status(done.how() == Creation.How.REUSED ? HttpStatus.OK : HttpStatus.CREATED)
                .contentType(new MediaType(MediaType.TEXT_PLAIN, UTF_8))
                .body(domains.shortUrl(done.link().key()) + "\n");
    }
}
