package io.linkshard.create.link.edit;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.NewLink;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.create.LinkCreator;
import io.linkshard.create.link.input.LinkInput;
import io.linkshard.create.link.input.LinkPatch;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.search.LinkFilter;
import io.linkshard.create.link.search.LinkSearch;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.Page;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Keeps one link for each external id: changes the one that there is, or makes it. */
@Component
public final class LinkUpserter {
    private static final Duration LOCK_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration LOCK_POLL = Duration.ofMillis(25);
    /** These shape a new link's code, and mean nothing to a link that exists. */
    private static final List<String> ONLY_FOR_CREATES =
            List.of("code", "domain", "strategy", "alphabet", "length", "reuse");

    private final LinkRequests requests;
    private final LinkSearch search;
    private final LinkCreator creator;
    private final LinkEditor editor;
    private final UpsertLockStore locks;

    public record Upserted(Link link, boolean created) {}

    LinkUpserter(
            LinkRequests requests, LinkSearch search, LinkCreator creator, LinkEditor editor, UpsertLockStore locks) {
        this.requests = requests;
        this.search = search;
        this.creator = creator;
        this.editor = editor;
        this.locks = locks;
    }

    /** In a link that exists, only the fields that are given change. */
    public Upserted upsert(Caller caller, String externalId, Input<LinkInput> input) {
        long workspaceId = caller.require(Role.EDITOR).workspaceId();
        if (externalId.isBlank() || externalId.codePointCount(0, externalId.length()) > LinkOptions.MAX_EXTERNAL_ID) {
            throw ApiException.invalid(
                    "externalId", Message.of("edit.external-id-length", LinkOptions.MAX_EXTERNAL_ID));
        }
        if (input.has("externalId")
                && !externalId.equals(input.json().path("externalId").stringValue(null))) {
            throw ApiException.invalid("externalId", Message.of("edit.external-id-differs"));
        }
        ObjectNode fields = input.json().deepCopy().put("externalId", externalId);
        Origin by = Origin.of(caller, "api");
        Link link = find(workspaceId, externalId);
        if (link == null) {
            NewLink request = requests.newLink(workspaceId, by, Input.ofJson(fields, LinkInput.class));
            long holder = lock(workspaceId, externalId);
            try {
                link = find(workspaceId, externalId);
                if (link == null) {
                    return new Upserted(creator.create(request).link(), true);
                }
            } finally {
                locks.unlock(workspaceId, externalId, holder);
            }
        }
        requireSameAddress(link, fields);
        return new Upserted(
                editor.edit(
                        link,
                        by,
                        requests.patch(workspaceId, Input.ofJson(fields.remove(ONLY_FOR_CREATES), LinkPatch.class))),
                false);
    }

    private @Nullable Link find(long workspaceId, String externalId) {
        List<Link> links = new ArrayList<>();
        String cursor = null;
        do {
            Page<Link> page = search.page(LinkFilter.byExternalId(workspaceId, externalId), cursor, 2);
            links.addAll(page.items());
            cursor = page.nextCursor();
        } while (cursor != null && links.size() < 2);
        if (links.size() > 1) {
            throw new ApiException(ErrorType.CONFLICT, Message.of("edit.external-id-shared"));
        }
        return links.isEmpty() ? null : links.get(0);
    }

    /** A client may send the same request each time, with the code and domain that the link has. */
    private void requireSameAddress(Link link, ObjectNode fields) {
        String code = link.key().code().value();
        if (!fields.path("code").stringValue(code).equals(code)) {
            throw ApiException.invalid("code", Message.of("link.immutable"));
        }
        String domain = fields.path("domain").stringValue(null);
        if (domain != null && !requests.key(code, domain).equals(link.key())) {
            throw ApiException.invalid("domain", Message.of("link.immutable"));
        }
    }

    private long lock(long workspaceId, String externalId) {
        long holder = ThreadLocalRandom.current().nextLong();
        long deadline = System.nanoTime() + LOCK_TIMEOUT.toNanos();
        while (!locks.tryLock(workspaceId, externalId, holder)) {
            if (System.nanoTime() - deadline > 0) {
                throw new ApiException(ErrorType.UNAVAILABLE, Message.of("edit.upsert-under-way"));
            }
            LockSupport.parkNanos(LOCK_POLL.toNanos());
        }
        return holder;
    }
}
