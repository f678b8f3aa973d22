package io.linkshard.create.link.bulk;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.edit.LinkEditor;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Outages;
import io.linkshard.create.shortdomain.Domains;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** One step of a bulk edit: changes some links, and keeps count of what became of each. */
final class BulkEditStep {
    private final BulkEditStore.Progress edit;
    private final LinkEditor editor;
    private final Domains domains;
    private final Set<LinkKey> changed = new HashSet<>();
    private final Map<LinkKey, BulkEditView.LinkError> errors = new LinkedHashMap<>();
    private int matched;

    BulkEditStep(BulkEditStore.Progress edit, LinkEditor editor, Domains domains) {
        this.edit = edit;
        this.editor = editor;
        this.domains = domains;
    }

    /** A link for which the change throws is left alone and reported, unless the cause is an outage. */
    void apply(List<Link> links, UnaryOperator<Link> change) {
        matched += links.size();
        editor.editInBulk(edit.id(), links, edit.task().by(), link -> {
            // A link comes again if someone else edited it meanwhile, and only its last turn counts.
            changed.remove(link.key());
            errors.remove(link.key());
            try {
                Link after = change.apply(link);
                // That would drop its password and rules for good, which takes a decision about this one link.
                if (link.damaged() && !after.damaged()) {
                    throw new ApiException(ErrorType.CONFLICT, Message.of("bulk.damaged"));
                }
                if (!after.equals(link)) {
                    changed.add(link.key());
                }
                return after;
            } catch (ApiException e) {
                if (Outages.isOutage(e)) {
                    throw e;
                }
                report(link.key(), e);
                return link;
            }
        });
    }

    /** As {@link #apply}, for a caller who cannot try again later: the links of a server that is down are reported too. */
    void applyWherePossible(List<Link> links, UnaryOperator<Link> change) {
        for (List<Link> ofShard : links.stream()
                .collect(Collectors.groupingBy(link -> link.key().shard()))
                .values()) {
            try {
                apply(ofShard, change);
            } catch (RuntimeException e) {
                if (!Outages.isOutage(e)) {
                    throw e;
                }
                for (Link link : ofShard) {
                    changed.remove(link.key());
                    report(link.key(), ApiException.unavailable());
                }
            }
        }
    }

    void skip(LinkKey key, ApiException reason) {
        matched++;
        report(key, reason);
    }

    private void report(LinkKey key, ApiException reason) {
        errors.put(
                key,
                new BulkEditView.LinkError(
                        key.code().value(), domains.byId(key.domainId()).host(), reason.detail()));
    }

    int changed() {
        return changed.size();
    }

    int matched() {
        return matched;
    }

    List<BulkEditView.LinkError> errors() {
        return List.copyOf(errors.values());
    }
}
