package io.linkshard.create.link.create;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.CaseAlias;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.LifecycleSettings;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.RequestId;
import io.linkshard.create.link.store.DomainCodeStore;
import io.linkshard.create.link.store.DomainCodeStore.Code;
import io.linkshard.create.link.store.LinkInserter;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.link.store.LinkUpdater;
import io.linkshard.create.link.sync.cache.WriteThrough;
import io.linkshard.create.link.sync.changelog.Change;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.shortdomain.CaseIndex;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/**
 * Keeps the {@link CaseAlias aliases} of domains that ignore case. An alias is written before its link, which may be on
 * another server. If the link then fails, the alias has only settled how that code will be spelt.
 */
@Component
final class CaseAliases implements CaseIndex {

    /** A build runs within a request. */
    private static final int MAX_CODES = 100_000;

    private static final int BATCH = 1_000;
    private static final int CLASHES_NAMED = 20;
    private static final Origin NOBODY = new Origin(0, null, "alias", null, null, null);

    private final DomainCodeStore codes;
    private final LinkReader reader;
    private final LinkInserter inserter;
    private final LinkUpdater updater;
    private final WriteThrough cache;
    private final Servers servers;
    private final LifecycleSettings lifecycle;
    private final Clock clock;

    CaseAliases(
            DomainCodeStore codes,
            LinkReader reader,
            LinkInserter inserter,
            LinkUpdater updater,
            WriteThrough cache,
            Servers servers,
            LifecycleSettings lifecycle,
            Clock clock) {
        this.codes = codes;
        this.reader = reader;
        this.inserter = inserter;
        this.updater = updater;
        this.cache = cache;
        this.servers = servers;
        this.lifecycle = lifecycle;
        this.clock = clock;
    }

    /** Gives each key that has no alias one, the earlier spelling first. Pass {@code sent} to {@link WriteThrough#awaitVisible}. */
    void claim(List<LinkKey> keys, List<CompletableFuture<Boolean>> sent) {
        Map<LinkKey, Link> aliases = new LinkedHashMap<>();
        Instant now = clock.instant();
        byAlias(keys).forEach((key, spellings) -> aliases.put(key, alias(key, spellings.get(0), now)));
        servers.split(aliases.values(), Link::key).forEach((server, some) -> {
            List<Change> changes = inserter.insert(server, some);
            sent.add(cache.send(changes, key -> requireNonNull(aliases.get(key)).entry(lifecycle)));
        });
    }

    /** The spelling that holds each key's alias, for those that have one. */
    Map<LinkKey, LinkKey> holders(List<LinkKey> keys) {
        Map<LinkKey, List<LinkKey>> spellings = byAlias(keys);
        Map<LinkKey, LinkKey> holders = new HashMap<>();
        reader.findAll(spellings.keySet()).forEach((key, alias) -> {
            if (alias.damaged()) {
                throw ApiException.unavailable();
            }
            LinkKey holder = CaseAlias.target(key, alias.options().url());
            requireNonNull(spellings.get(key)).forEach(spelling -> holders.put(spelling, holder));
        });
        return holders;
    }

    @Override
    public void build(int domainId) {
        List<LinkKey> keys = chooseHolders(domainId);
        List<CompletableFuture<Boolean>> sent = new ArrayList<>();
        for (int from = 0; from < keys.size(); from += BATCH) {
            List<LinkKey> batch = keys.subList(from, Math.min(keys.size(), from + BATCH));
            Map<LinkKey, LinkKey> holders = holders(batch);
            claim(batch.stream().filter(key -> !holders.containsKey(key)).toList(), sent);
            holders.forEach((key, holder) -> {
                if (!key.equals(holder)) {
                    handOver(key);
                }
            });
        }
        cache.awaitVisible(sent);
    }

    /** One spelling of each code. A deleted link gives way to one that is not, and two of those clash. */
    private List<LinkKey> chooseHolders(int domainId) {
        List<Code> all = codes.list(domainId, MAX_CODES + 1);
        if (all.size() > MAX_CODES) {
            throw new ApiException(ErrorType.CONFLICT, Message.of("domain.too-many-for-case", MAX_CODES));
        }
        Set<LinkKey> gone = all.stream().filter(Code::gone).map(Code::key).collect(Collectors.toSet());
        Collection<List<LinkKey>> sets = byAlias(all.stream()
                        .sorted(Comparator.comparing(Code::gone).thenComparing(Code::key))
                        .map(Code::key)
                        .toList())
                .values();
        List<String> clashes = sets.stream()
                .filter(set -> set.size() > 1 && !gone.contains(set.get(1)))
                .map(set -> set.stream()
                        .filter(key -> !gone.contains(key))
                        .limit(CLASHES_NAMED)
                        .map(key -> key.code().value())
                        .collect(Collectors.joining(" = ")))
                .toList();
        if (!clashes.isEmpty()) {
            String named = clashes.stream().limit(CLASHES_NAMED).collect(Collectors.joining(", "));
            throw new ApiException(ErrorType.CONFLICT, Message.of("domain.case-clash", clashes.size(), named));
        }
        return sets.stream().map(set -> set.get(0)).toList();
    }

    /** For an alias from an earlier time of ignoring case, whose link has since been deleted. */
    private void handOver(LinkKey to) {
        LinkKey key = requireNonNull(CaseAlias.keyOf(to));
        Link before = reader.find(key).orElseThrow();
        Link after = before.edited(leadingTo(to)).next(clock.instant());
        updater.update(key.shard(), List.of(new LinkUpdater.Edit(before, after, NOBODY)), null);
    }

    private static Map<LinkKey, List<LinkKey>> byAlias(List<LinkKey> keys) {
        Map<LinkKey, List<LinkKey>> spellings = new LinkedHashMap<>();
        for (LinkKey key : keys) {
            LinkKey alias = CaseAlias.keyOf(key);
            if (alias != null) {
                spellings.computeIfAbsent(alias, absent -> new ArrayList<>(1)).add(key);
            }
        }
        return spellings;
    }

    private static Link alias(LinkKey key, LinkKey target, Instant now) {
        return new Link(
                key,
                CaseAlias.NO_WORKSPACE,
                1,
                Link.Tier.WHOLE,
                leadingTo(target),
                false,
                null,
                0,
                0,
                RequestId.random(),
                NOBODY,
                now,
                now);
    }

    private static LinkOptions leadingTo(LinkKey target) {
        return LinkOptions.DEFAULTS.with(draft -> draft.url = CaseAlias.urlOf(target));
    }
}
