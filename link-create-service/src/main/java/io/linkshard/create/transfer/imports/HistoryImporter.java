package io.linkshard.create.transfer.imports;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.ShortCode;
import io.linkshard.create.analytics.ingest.ClickHistory;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.input.LinkInput;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.shortdomain.ShortDomain;
import io.linkshard.create.transfer.spreadsheet.CellValues;
import io.linkshard.create.transfer.spreadsheet.DateParser;
import io.linkshard.create.transfer.spreadsheet.SheetRow;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Adds one batch of a file's clicks to the statistics. It is safe to repeat, since each click is stored once. */
@Component
final class HistoryImporter {
    private final LinkRequests requests;
    private final BatchImporter links;
    private final LinkReader reader;
    private final ClickHistory history;

    HistoryImporter(LinkRequests requests, BatchImporter links, LinkReader reader, ClickHistory history) {
        this.requests = requests;
        this.links = links;
        this.reader = reader;
        this.history = history;
    }

    ImportView.History run(Import job, List<SheetRow> rows) {
        int usualDomain = usualDomain(job);
        Map<LinkKey, List<ClickRow>> byLink = new LinkedHashMap<>();
        for (SheetRow row : rows) {
            ClickRow click = ClickRow.of(row);
            LinkKey key = key(job, click.link(), usualDomain);
            if (key != null && time(job, click) != null) {
                byLink.computeIfAbsent(key, first -> new ArrayList<>()).add(click);
            }
        }
        if (job.dryRun()) {
            // The file's own links have not been made, so there is nothing to look the clicks up in.
            int readable = byLink.values().stream().mapToInt(List::size).sum();
            return new ImportView.History(rows.size(), readable, 0, rows.size() - readable);
        }
        int found = 0;
        int added = 0;
        for (List<LinkKey> keys : reader.batches(List.copyOf(byLink.keySet()))) {
            List<ClickHistory.OldClick> clicks = reader.findAll(keys).values().stream()
                    .filter(link -> takesClicks(job, link))
                    .flatMap(link ->
                            requireNonNull(byLink.get(link.key())).stream().map(click -> oldClick(job, link, click)))
                    .toList();
            found += clicks.size();
            added += history.add(clicks);
        }
        return new ImportView.History(rows.size(), added, found - added, rows.size() - found);
    }

    /** Where a row of the file failed because its code was taken, the link that has the code is another one. */
    private boolean takesClicks(Import job, Link link) {
        return link.workspaceId() == job.workspaceId()
                && reader.exists(link)
                && (job.linkRows() == 0 || link.origin().importId() != null);
    }

    /** Where the import's options put a link whose row names no domain. */
    private int usualDomain(Import job) {
        ObjectNode link =
                job.plan().defaults().deepCopy().retain("domain", "group").put("url", "tel:0");
        return requests.forBatch(job.workspaceId(), job.origin(), true)
                .apply(Input.ofJson(link, LinkInput.class))
                .domainId();
    }

    private @Nullable LinkKey key(Import job, String address, int usualDomain) {
        OldShortLink old = CellValues.hasScheme(address) ? OldShortLink.parse(address) : new OldShortLink("", address);
        ShortCode code = old == null ? null : ShortCode.parseOrNull(old.code());
        if (old == null || code == null) {
            return null;
        }
        int domain = links.ownDomain(job.workspaceId(), old.host())
                .map(ShortDomain::id)
                .filter(id ->
                        id != LinkKey.DEFAULT_DOMAIN || !job.plan().defaults().has("domain"))
                .orElse(usualDomain);
        return new LinkKey(domain, code);
    }

    /** Null if it cannot be read, or is not in the past. */
    private static @Nullable Instant time(Import job, ClickRow click) {
        try {
            Instant time = job.plan().dates().parse(click.time());
            return time.isAfter(Instant.EPOCH) && time.isBefore(job.createdAt()) ? time : null;
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    private static ClickHistory.OldClick oldClick(Import job, Link link, ClickRow click) {
        // Read as UTC, so that the same file with another time zone still holds the same clicks.
        DateParser utc = new DateParser(job.plan().dateOrder(), ZoneOffset.UTC);
        return new ClickHistory.OldClick(
                link,
                click.hasOwnId() ? click.identity() : utc.parse(click.time()) + click.identity(),
                requireNonNull(time(job, click)),
                click.referrer(),
                click.userAgent(),
                click.network(),
                click.country(),
                click.city(),
                click.bot().equalsIgnoreCase("true") || click.bot().equals("1"));
    }
}
