package io.linkshard.create.analytics.share;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.ShortCode;
import io.linkshard.create.account.Caller;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.group.Group;
import io.linkshard.create.link.group.Groups;
import io.linkshard.create.link.group.Labels;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.search.LinkFilters;
import io.linkshard.create.link.search.LinkSearch;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.Page;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Finds what a share is of. */
@Component
final class ShareSubjects {
    private final LinkRequests requests;
    private final LinkReader links;
    private final Groups groups;
    private final LinkFilters filters;
    private final LinkSearch search;

    ShareSubjects(LinkRequests requests, LinkReader links, Groups groups, LinkFilters filters, LinkSearch search) {
        this.requests = requests;
        this.links = links;
        this.groups = groups;
        this.filters = filters;
        this.search = search;
    }

    /** @throws ApiException for all that is wrong with the input, or as "not found" if the workspace has no such thing */
    ReportShare.Subject require(Caller caller, Input<NewShare> input) {
        NewShare given = input.unchecked();
        input.parse("code", given.code(), ShortCode::new);
        String group = input.parse("group", given.group(), typed -> Labels.of(typed, Group.MAX_NAME));
        String tag = input.parse("tag", given.tag(), typed -> Labels.of(typed, LinkOptions.MAX_TAG));
        if (given.domain() != null && given.code() == null) {
            input.reject("domain", Message.of("share.domain-without-code"));
        }
        input.valid();
        if (Stream.of(given.code(), group, tag, given.importId())
                        .filter(Objects::nonNull)
                        .count()
                != 1) {
            throw new ApiException(ErrorType.INVALID_INPUT, Message.of("share.one-subject"));
        }

        if (given.code() != null) {
            Link link = links.require(caller, requests.key(given.code(), given.domain()));
            return new ReportShare.Subject(link.key(), null, null, null);
        }
        if (group != null) {
            return new ReportShare.Subject(null, groupId(caller.workspaceId(), group), null, null);
        }
        if (given.importId() != null) {
            requireLinks(caller.workspaceId(), given.importId());
        }
        return new ReportShare.Subject(null, null, tag, given.importId());
    }

    /** Empty for a deleted group. Its links have gone to the default group, which is not what was shared. */
    Optional<String> groupName(long workspaceId, long groupId) {
        return groups.find(workspaceId, groups.nameOf(groupId))
                .filter(group -> group.id() == groupId)
                .map(Group::name);
    }

    /** Empty for a link that is deleted or past retention. */
    Optional<Link> link(long workspaceId, LinkKey key) {
        return links.find(key).filter(link -> link.workspaceId() == workspaceId && links.exists(link));
    }

    private long groupId(long workspaceId, String name) {
        return name.equals(Group.DEFAULT)
                ? groups.obtain(workspaceId, name).id()
                : groups.find(workspaceId, name)
                        .orElseThrow(() -> ApiException.notFound(Message.of("group.no-such-group")))
                        .id();
    }

    /** A mistyped id would otherwise share whichever import gets it later. */
    private void requireLinks(long workspaceId, long importId) {
        Page<Link> first = search.page(filters.of(workspaceId, Map.of("import", Long.toString(importId))), null, 1);
        if (first.items().isEmpty() && first.nextCursor() == null) {
            throw ApiException.notFound(Message.of("share.no-such-import"));
        }
    }
}
