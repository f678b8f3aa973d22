package io.linkshard.create.console.form;

import io.linkshard.create.account.Caller;
import io.linkshard.create.console.i18n.Localizer;
import io.linkshard.create.console.i18n.SelectOption;
import io.linkshard.create.link.group.GroupEditor;
import io.linkshard.create.link.group.GroupView;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.shortdomain.DomainRegistry;
import io.linkshard.create.shortdomain.DomainView;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** What a workspace has to choose from in a form. */
@Component
@InRole(ServiceRole.API)
public final class FormChoices {
    private final GroupEditor groups;
    private final DomainRegistry domains;

    public FormChoices(GroupEditor groups, DomainRegistry domains) {
        this.groups = groups;
        this.domains = domains;
    }

    public List<String> groups(Caller caller) {
        return groups.list(caller, null, Page.MAX_LIMIT).items().stream()
                .map(GroupView::name)
                .toList();
    }

    /** The hosts of the domains that take the workspace's new links. */
    public List<String> openDomains(Caller caller) {
        return domains.list(caller, Keyset.FIRST).items().stream()
                .filter(domain -> !domain.retired())
                .map(DomainView::host)
                .toList();
    }

    /** The first choice leaves it to the link's group, and the others name a domain. */
    public List<SelectOption> domains(Caller caller, Localizer ui) {
        return Stream.concat(
                        Stream.of(new SelectOption("", ui.text("strategy.unset"))),
                        openDomains(caller).stream().map(host -> new SelectOption(host, host)))
                .toList();
    }

    /** Where only one domain is open, the form names it, since the group's own may have been closed. */
    public List<SelectOption> domainsForNewLink(Caller caller, Localizer ui) {
        List<SelectOption> choices = domains(caller, ui);
        return choices.size() == 2 ? choices.subList(1, 2) : choices;
    }
}
