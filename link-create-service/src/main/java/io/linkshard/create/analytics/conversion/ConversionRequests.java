package io.linkshard.create.analytics.conversion;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.click.SignedClickIds;
import io.linkshard.create.account.AccountNames;
import io.linkshard.create.account.Caller;
import io.linkshard.create.analytics.store.ClickIds;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.Revenue;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.search.LinkFilter;
import io.linkshard.create.link.search.LinkSearch;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Installation;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.web.Page;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Checks a conversion's fields, and that what it names is the workspace's. */
@Component
final class ConversionRequests {
    /** A sender's clock may be a little ahead. */
    private static final Duration CLOCK_ERROR = Duration.ofHours(1);

    /** Of a person's links, only so many of the newest are considered. */
    private static final int MAX_LINKS = 50;

    private final LinkRequests requests;
    private final LinkReader reader;
    private final LinkSearch search;
    private final ClickFinder clicks;
    private final Installation installation;
    private final Clock clock;

    /** A request whose fields are right. */
    record Checked(
            NewConversion given, String name, @Nullable Revenue amount) {}

    ConversionRequests(
            LinkRequests requests,
            LinkReader reader,
            LinkSearch search,
            ClickFinder clicks,
            Installation installation,
            Clock clock) {
        this.requests = requests;
        this.reader = reader;
        this.search = search;
        this.clicks = clicks;
        this.installation = installation;
        this.clock = clock;
    }

    Checked check(Input<NewConversion> input) {
        NewConversion given = input.unchecked();
        if (given.id() != null && given.id().isBlank()) {
            input.reject("id", Message.of("input.required"));
        }
        String name = input.parse("name", given.name(), AccountNames::parseLabel);
        BigDecimal amount = input.parse("amount", given.amount(), ConversionRequests::amount);
        String currency = input.parse("currency", given.currency(), ConversionRequests::currency);
        if (given.amount() != null && given.currency() == null) {
            input.reject("currency", Message.of("conversion.currency-required"));
        }
        if (Stream.of(given.clickId(), given.code(), given.externalId())
                        .filter(Objects::nonNull)
                        .count()
                != 1) {
            input.reject("clickId", Message.of("conversion.one-reference"));
        }
        if (given.domain() != null && given.code() == null) {
            input.reject("domain", Message.of("conversion.domain-without-code"));
        }
        if (given.time() != null && given.time().isAfter(clock.instant().plus(CLOCK_ERROR))) {
            input.reject("time", Message.of("conversion.in-the-future"));
        }
        return new Checked(
                input.valid(),
                requireNonNull(name),
                amount == null ? null : Revenue.of(requireNonNull(currency), amount));
    }

    /** @throws ApiException as "not found" alike for what does not exist and what is another workspace's */
    PendingConversion resolve(Caller caller, Checked request) {
        NewConversion given = request.given();
        String clickId = given.clickId() == null ? null : knownClick(caller.workspaceId(), given.clickId());
        List<Link> links = given.code() != null
                ? List.of(reader.require(caller, requests.key(given.code(), given.domain())))
                : given.externalId() != null ? linksOf(caller.workspaceId(), given.externalId()) : List.of();
        Instant now = Instant.ofEpochMilli(clock.millis());
        return new PendingConversion(
                given.id(),
                request.name(),
                request.amount(),
                requireNonNullElse(given.time(), now),
                now,
                clickId,
                links.stream().map(PendingConversion.Candidate::of).toList());
    }

    /** A click that has not been counted yet is known by the signature in its id. */
    private String knownClick(long workspaceId, String typed) {
        if (typed.matches("\\p{XDigit}{32}")) {
            byte[] id = ClickIds.parse(typed);
            boolean awaited = new SignedClickIds(installation.key("visitor")).isSigned(workspaceId, id)
                    && ClickIds.time(id) > clock.millis() - Attributor.MAX_WAIT.toMillis();
            if (awaited || clicks.byId(workspaceId, id).isPresent()) {
                return ClickIds.format(id);
            }
        }
        throw ApiException.notFound(Message.of("conversion.no-such-click"));
    }

    private List<Link> linksOf(long workspaceId, String externalId) {
        List<Link> links = new ArrayList<>();
        String cursor = null;
        do {
            Page<Link> page =
                    search.page(LinkFilter.byExternalId(workspaceId, externalId), cursor, MAX_LINKS - links.size());
            links.addAll(page.items());
            cursor = page.nextCursor();
        } while (cursor != null && links.size() < MAX_LINKS);
        if (links.isEmpty()) {
            throw ApiException.notFound(Message.of("conversion.no-such-external-id"));
        }
        return links;
    }

    private static BigDecimal amount(String typed) {
        if (!typed.matches("[0-9]{1,15}(\\.[0-9]{1,8})?")) {
            throw new InvalidValueException(Message.of("conversion.not-an-amount"));
        }
        return new BigDecimal(typed);
    }

    private static String currency(String typed) {
        try {
            return Currency.getInstance(typed.toUpperCase(Locale.ROOT)).getCurrencyCode();
        } catch (IllegalArgumentException e) {
            throw new InvalidValueException(Message.of("conversion.not-a-currency"), e);
        }
    }
}
