package io.linkshard.create.redirectapi.grant;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.internal.Grant;
import io.linkshard.create.link.LifecycleSettings;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.LinkStatus;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.shortdomain.Domains;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Decides on a visit from the link as MySQL has it now, whatever the node that asks has cached. */
@Component
final class Grants {
    private static final int ATTEMPTS = 20;

    /** Each response has its whole link. A node asks again one by one. */
    private static final long MAX_BATCH_BYTES = 1 << 20;

    private final LinkReader reader;
    private final Domains domains;
    private final PasswordChecker passwords;
    private final GrantStore store;
    private final LifecycleSettings lifecycle;
    private final Clock clock;
    private final Map<Grant.Verdict, Counter> verdicts = new HashMap<>();

    Grants(
            LinkReader reader,
            Domains domains,
            PasswordChecker passwords,
            GrantStore store,
            LifecycleSettings lifecycle,
            Clock clock,
            MeterRegistry meters) {
        this.reader = reader;
        this.domains = domains;
        this.passwords = passwords;
        this.store = store;
        this.lifecycle = lifecycle;
        this.clock = clock;
        for (Grant.Verdict verdict : Grant.Verdict.values()) {
            verdicts.put(
                    verdict,
                    meters.counter("link.grants", "verdict", verdict.name().toLowerCase(Locale.ROOT)));
        }
    }

    /** A response for each, in order. If one cannot be decided it throws, and to ask again for the others spends nothing more. */
    List<Grant.Response> decide(List<Grant.Request> requests) {
        Map<Grant.Request, Grant.Response> responses = new HashMap<>();
        List<Grant.Request> open = new ArrayList<>(requests);
        for (int attempt = 0; !open.isEmpty(); attempt++) {
            if (attempt == ATTEMPTS) {
                throw new ApiException(ErrorType.UNAVAILABLE, Message.of("redirectapi.link-changing"));
            }
            tryOnce(open, responses);
            open.removeIf(responses::containsKey);
        }
        List<Grant.Response> all = requests.stream()
                .map(request -> requireNonNull(responses.get(request)))
                .toList();
        all.forEach(response -> requireNonNull(verdicts.get(response.verdict())).increment());
        return all;
    }

    /** Leaves out a visit whose link changed between the reading and the spending. */
    private void tryOnce(List<Grant.Request> requests, Map<Grant.Request, Grant.Response> responses) {
        Map<LinkKey, Link> links =
                reader.findAll(requests.stream().map(Grants::key).distinct().toList());
        if (requests.size() > 1 && bytesOf(requests, links) > MAX_BATCH_BYTES) {
            throw new ApiException(ErrorType.TOO_LARGE, Message.of("redirectapi.large-batch"));
        }
        Map<GrantStore.Spend, Grant.Request> spends = new LinkedHashMap<>();
        for (Grant.Request request : requests) {
            Link link = links.get(key(request));
            Grant.Response response = withoutSpending(request, link);
            if (response != null) {
                responses.put(request, response);
            } else {
                spends.put(
                        new GrantStore.Spend(key(request), requireNonNull(link).version(), request.id()), request);
            }
        }
        store.spend(spends.keySet())
                .forEach(spent -> responses.put(
                        requireNonNull(spends.get(spent)), granted(requireNonNull(links.get(spent.key())))));
    }

    private static long bytesOf(List<Grant.Request> requests, Map<LinkKey, Link> links) {
        return requests.stream()
                .map(request -> links.get(key(request)))
                .filter(Objects::nonNull)
                .mapToLong(Link::approximateBytes)
                .sum();
    }

    private static LinkKey key(Grant.Request request) {
        return LinkKey.of(request.domain(), request.code());
    }

    /** Null if the visit can have one of the link's clicks. */
    private Grant.@Nullable Response withoutSpending(Grant.Request request, @Nullable Link link) {
        if (link == null || link.tier() == Link.Tier.FORGOTTEN) {
            return new Grant.Response(Grant.Verdict.REFUSED, null, 0);
        }
        if (link.entry(lifecycle).level() > request.level()) {
            throw new ApiException(ErrorType.UNAVAILABLE, Message.of("redirectapi.node-too-old"));
        }
        LinkStatus status = link.status(clock.instant(), domains.directory());
        if (status == LinkStatus.DAMAGED) {
            throw new ApiException(ErrorType.UNAVAILABLE, Message.of("edit.history-missing"));
        }
        if (status == LinkStatus.BANNED && !link.banned()) {
            return new Grant.Response(Grant.Verdict.BANNED, null, 0);
        }
        if (status == LinkStatus.USED_UP
                && store.spentOn(link.key(), HexFormat.of().parseHex(request.id()))) {
            return granted(link);
        }
        if (status != LinkStatus.ACTIVE) {
            return new Grant.Response(Grant.Verdict.REFUSED, link.entry(lifecycle), 0);
        }
        String hash = link.options().passwordHash();
        Grant.Response refusal = hash == null ? null : passwords.check(link.key(), hash, request);
        if (refusal != null) {
            return refusal;
        }
        return link.options().maxClicks() == null ? granted(link) : null;
    }

    private Grant.Response granted(Link link) {
        LinkOptions options = link.options();
        return new Grant.Response(
                Grant.Verdict.GRANTED,
                link.entry(lifecycle).opened(options.url(), options.rules(), options.variants()),
                0);
    }
}
