package io.linkshard.create.redirectapi;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.ShortCode;
import io.linkshard.common.internal.Resolve;
import io.linkshard.create.link.LifecycleSettings;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkStatus;
import io.linkshard.create.link.store.ArchiveStore;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Installation;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Outages;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Answers redirect nodes from MySQL. A server that is down leaves only its own links unknown. */
@Component
final class Resolver {
    private static final Resolve.Answer NO_SUCH_LINK = new Resolve.Answer(null, false);
    private static final Resolve.Answer UNKNOWN = new Resolve.Answer(null, true);

    private final LinkReader reader;
    private final ArchiveStore archive;
    private final Servers servers;
    private final Installation installation;
    private final LifecycleSettings lifecycle;
    private final Counter lookups;

    Resolver(
            LinkReader reader,
            ArchiveStore archive,
            Servers servers,
            Installation installation,
            LifecycleSettings lifecycle,
            MeterRegistry meters) {
        this.reader = reader;
        this.archive = archive;
        this.servers = servers;
        this.installation = installation;
        this.lifecycle = lifecycle;
        lookups = Counter.builder("link.resolve.lookups")
                .description("Codes looked up in MySQL for redirect nodes")
                .register(meters);
    }

    Resolve.Response resolve(Resolve.Request request) {
        List<LinkKey> keys = keys(request);
        long epoch = installation.epoch();
        Map<LinkKey, Resolve.Answer> answers = new HashMap<>();
        servers.split(Set.copyOf(keys), key -> key).values().forEach(some -> answer(some, answers));
        answers.values()
                .removeIf(answer -> answer.entry() != null && answer.entry().level() > request.level());
        return new Resolve.Response(
                epoch,
                keys.stream().map(key -> answers.getOrDefault(key, UNKNOWN)).toList());
    }

    private void answer(List<LinkKey> keys, Map<LinkKey, Resolve.Answer> answers) {
        lookups.increment(keys.size());
        try {
            Collection<Link> links = reader.findAll(keys).values();
            keys.forEach(key -> answers.put(key, NO_SUCH_LINK));
            for (Link link : links) {
                if (link.status(Instant.EPOCH) == LinkStatus.DAMAGED) {
                    answers.put(link.key(), UNKNOWN);
                } else if (link.tier() != Link.Tier.FORGOTTEN) {
                    answers.put(link.key(), new Resolve.Answer(link.entry(lifecycle), false));
                }
            }
            links.forEach(archive::unarchiveIfActive);
        } catch (RuntimeException e) {
            if (!Outages.isOutage(e)) {
                throw e;
            }
            // One archived link whose history is out of reach must not take its neighbours with it.
            if (keys.size() > 1
                    && servers.of(keys.get(0).shard()).up()
                    && !servers.historyOf(keys.get(0).shard()).up()) {
                keys.forEach(key -> answer(List.of(key), answers));
            }
        }
    }

    private static List<LinkKey> keys(Resolve.Request request) {
        List<Resolve.Name> names = request.links();
        if (names == null
                || names.size() > Resolve.MAX_LINKS
                || names.stream()
                        .anyMatch(name ->
                                name == null || name.code() == null || ShortCode.parseOrNull(name.code()) == null)) {
            throw ApiException.invalid("links", Message.of("redirectapi.not-codes", Resolve.MAX_LINKS));
        }
        return names.stream()
                .map(name -> LinkKey.of(name.domain(), name.code()))
                .toList();
    }
}
