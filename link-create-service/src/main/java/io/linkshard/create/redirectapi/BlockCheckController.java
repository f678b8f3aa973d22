package io.linkshard.create.redirectapi;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.ShortCode;
import io.linkshard.common.entry.Directory;
import io.linkshard.common.internal.BlockCheck;
import io.linkshard.common.internal.InternalApi;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.shortdomain.Domains;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Tells a redirect node whether a link leads to a blocked host, without showing where it leads. */
@RestController
@InRole(ServiceRole.API)
class BlockCheckController {
    private final LinkReader reader;
    private final Domains domains;

    BlockCheckController(LinkReader reader, Domains domains) {
        this.reader = reader;
        this.domains = domains;
    }

    @PostMapping(path = InternalApi.BLOCK_CHECK, produces = MediaType.APPLICATION_JSON_VALUE)
    byte[] check(HttpServletRequest http) {
        BlockCheck.Request request = InternalBody.read(http, BlockCheck.Request.class);
        if (request.code() == null || ShortCode.parseOrNull(request.code()) == null) {
            throw ApiException.invalid("code", Message.of("redirectapi.not-a-code"));
        }
        LinkKey key = LinkKey.of(request.domain(), request.code());
        Directory directory = domains.directoryAtLeast(request.directoryVersion());
        Link link = reader.findAll(List.of(key)).get(key);
        return Json.write(new BlockCheck.Response(
                link != null && link.options().destinations().anyMatch(directory::blocks)));
    }
}
