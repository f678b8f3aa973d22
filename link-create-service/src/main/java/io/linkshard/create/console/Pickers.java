package io.linkshard.create.console;

import io.linkshard.create.account.Caller;
import io.linkshard.create.link.group.GroupEditor;
import io.linkshard.create.link.group.GroupView;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.shortdomain.DomainRegistry;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** What a workspace has to choose from in a form. */
@Component
@InRole(ServiceRole.API)
final class Pickers {
    private final GroupEditor groups;
    private final DomainRegistry domains;

    Pickers(GroupEditor groups, DomainRegistry domains) {
        this.groups = groups;
        this.domains = domains;
    }

    List<String> groups(Caller caller) {
        return groups.list(caller, null, Page.MAX_LIMIT).items().stream()
                .map(GroupView::name)
                .toList();
    }

    /** Where there is a choice, the first leaves it to the link's group. */
    List<Ui.Choice> domains(Caller caller, Ui ui) {
        List<Ui.Choice> hosts = domains.list(caller, Keyset.FIRST).items().stream()
                .filter(domain -> !domain.retired())
                .map(domain -> new Ui.Choice(domain.host(), domain.host()))
                .toList();
        return hosts.size() == 1
                ? List.of(new Ui.Choice("", hosts.get(0).label()))
                : Stream.concat(Stream.of(new Ui.Choice("", ui.text("strategy.unset"))), hosts.stream())
                        .toList();
    }
}
