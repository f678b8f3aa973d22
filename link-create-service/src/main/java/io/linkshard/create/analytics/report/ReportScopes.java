package io.linkshard.create.analytics.report;

import io.linkshard.create.analytics.store.ClickScope;
import io.linkshard.create.link.group.Group;
import io.linkshard.create.link.group.Groups;
import io.linkshard.create.link.group.Labels;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.shortdomain.Domains;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Turns the names in a {@link ReportScope} into ids. */
@Component
final class ReportScopes {

    private final Groups groups;
    private final Domains domains;

    ReportScopes(Groups groups, Domains domains) {
        this.groups = groups;
        this.domains = domains;
    }

    ClickScope resolve(long workspaceId, ReportScope scope) {
        String tag = scope.tag();
        return new ClickScope(
                workspaceId,
                null,
                groupIds(workspaceId, scope.group()),
                tag == null || tag.isEmpty() ? null : label("tag", tag),
                scope.importId(),
                domainId(scope.domain()));
    }

    private @Nullable Set<Long> groupIds(long workspaceId, @Nullable String group) {
        if (group == null || group.isEmpty()) {
            return null;
        }
        Set<Long> ids = groups.idsOf(workspaceId, label("group", group));
        if (ids.isEmpty() && !group.equals(Group.DEFAULT)) {
            throw ApiException.notFound(Message.of("group.no-such-group"));
        }
        return ids;
    }

    private @Nullable Integer domainId(@Nullable String host) {
        if (host == null || host.isEmpty()) {
            return null;
        }
        return domains.byHost(host)
                .orElseThrow(() -> ApiException.invalid("domain", Message.of("search.not-a-domain")))
                .id();
    }

    private static String label(String parameter, String typed) {
        try {
            return Labels.of(typed, Group.MAX_NAME);
        } catch (IllegalArgumentException e) {
            throw ApiException.invalid(parameter, InvalidValueException.reasonOf(e));
        }
    }
}
