package io.linkshard.create.analytics.report;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.analytics.store.Dimension;
import io.linkshard.create.analytics.store.ParsedClick;
import io.linkshard.create.analytics.store.TestClicks;
import io.linkshard.create.analytics.store.Visit;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.RequestId;
import io.linkshard.create.link.group.Groups;
import io.linkshard.create.link.store.LinkInserter;
import io.linkshard.create.link.store.LinkUpdater;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.shortdomain.Domains;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A workspace with stored links, and seeded visits to them. Its links lie on two domains and come from two imports. Each
 * changes its group and tags twice among its visits, and one is deleted afterwards.
 */
final class RandomCampaign {

    /** Clocks change in America, Europe and on Lord Howe Island within {@link #LENGTH} of this. */
    static final Instant START = TestClicks.START;

    static final Duration LENGTH = Duration.ofDays(40);
    static final List<String> GROUPS = List.of("spring", "autumn");
    static final List<String> TAGS = List.of("sms", "SMS", "春 \"quoted\"");
    static final List<Long> IMPORTS = List.of(71L, 72L);

    private static final List<String> VALUES = List.of("", "a", "A", "é", "e", "it's 100%_\\ 😀");

    final long workspace = TestDatabase.newId();
    final String otherHost = "clicks" + workspace + ".example";
    final List<Link> links = new ArrayList<>();
    final List<Known> visits = new ArrayList<>();

    private final Random random;

    /** @param released whether release 0.1.0 stores it, which knows no network and only the first eight dimensions */
    record Known(ParsedClick click, Link link, String group, boolean released) {}

    RandomCampaign(Random random, int linkCount, int visitsEach) {
        this.random = random;
        Domains domains = TestDatabase.bean(Domains.class);
        domains.change(() -> TestDatabase.jdbc()
                .update("INSERT INTO short_domain (host, url_scheme, created_at) VALUES (?, 'https', 0)", otherHost));
        int otherDomain = domains.byHost(otherHost).orElseThrow().id();
        for (int i = 0; i < linkCount; i++) {
            // The first is busy enough for its lists to become sums, and the last so quiet that it is read with others.
            int count = i == 0 ? 10 * visitsEach : i == linkCount - 1 ? 6 : visitsEach;
            addLink(LinkKey.of(i % 3 == 2 ? otherDomain : 0, "c" + workspace + "x" + i), i, count);
        }
    }

    /** As a report shows it. */
    static String anyValue(Dimension dimension, Random random) {
        return dimension.show(pick(valuesOf(dimension), random));
    }

    static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> valuesOf(Dimension dimension) {
        return dimension.equals(Dimension.TRIGGER) ? List.of("", "qr") : VALUES;
    }

    private void addLink(LinkKey key, int number, int count) {
        Origin origin = new Origin(1, null, "api", null, null, number % 4 == 3 ? null : IMPORTS.get(number % 2));
        LinkOptions options = LinkOptions.DEFAULTS.with(draft -> {
            draft.url = "https://example.com/" + number;
            draft.externalId = "person-" + number;
        });
        Link link = new Link(
                key,
                workspace,
                1,
                Link.Tier.WHOLE,
                refiled(options),
                false,
                null,
                0,
                0,
                RequestId.random(),
                origin,
                START,
                START);
        TestDatabase.bean(LinkInserter.class)
                .insert(TestDatabase.bean(Servers.class).main(), List.of(link));
        Duration third = LENGTH.dividedBy(3);
        for (int part = 0; part < 3; part++) {
            Instant start = START.plus(third.multipliedBy(part));
            if (part > 0) {
                link = update(link, link.edited(refiled(link.options())).next(start));
            }
            for (int i = 0; i < count / 3; i++) {
                // Half come in one day, and the very first at the moment of the edit.
                long span = random.nextBoolean() ? third.toMillis() : 86_400_000;
                addVisit(link, start.plusMillis(i == 0 ? 0 : random.nextLong(span)));
            }
        }
        links.add(number == 1 ? update(link, link.deleted(Instant.now()).next(Instant.now())) : link);
    }

    private LinkOptions refiled(LinkOptions options) {
        return options.with(draft -> {
            draft.groupId = TestDatabase.bean(Groups.class)
                    .obtain(workspace, pick(GROUPS, random))
                    .id();
            draft.tags = TAGS.stream().filter(tag -> random.nextBoolean()).toList();
        });
    }

    private static Link update(Link before, Link after) {
        TestDatabase.bean(LinkUpdater.class)
                .update(before.key().shard(), List.of(new LinkUpdater.Edit(before, after, before.origin())), null);
        return after;
    }

    private void addVisit(Link link, Instant time) {
        boolean released = random.nextBoolean();
        Visit.Kind kind = random.nextInt(5) > 0 ? Visit.Kind.CLICK : pick(List.of(Visit.Kind.values()), random);
        Visit visit = new Visit(
                kind,
                Visit.token(random.nextInt(300)),
                IntStream.range(0, 8).mapToObj(i -> pick(VALUES, random)).toList());
        if (!released) {
            for (Dimension dimension : Dimension.ALL.subList(8, Dimension.ALL.size())) {
                visit = visit.with(dimension, pick(valuesOf(dimension), random));
            }
            visit = visit.with(Dimension.REASON, kind == Visit.Kind.BOT ? "userAgent" : "");
        }
        LinkKey key = link.key();
        ParsedClick click = new ParsedClick(
                TestClicks.click(workspace, key, time).id(),
                time.toEpochMilli(),
                key,
                key.shard(),
                workspace,
                link.options().groupId(),
                link.options().tags(),
                visit,
                released ? "" : "203.0.113.0");
        visits.add(new Known(click, link, TestDatabase.bean(Groups.class).nameOf(click.group()), released));
    }
}
