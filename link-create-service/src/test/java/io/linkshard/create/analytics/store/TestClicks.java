package io.linkshard.create.analytics.store;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.platform.mysql.Servers;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Makes clicks, and counts them in the {@link TestDatabase} as the consumer would. */
public final class TestClicks {
    /** A midnight in UTC. Tests of retention use earlier times, so that they delete nobody else's clicks. */
    public static final Instant START = Instant.parse("2026-03-01T00:00:00Z");

    private TestClicks() {}

    public static LinkKey newLink() {
        return LinkKey.of(0, "clicked" + TestDatabase.newId());
    }

    public static Visit visit(Visit.Kind kind, String referrer, String variant) {
        return new Visit(
                kind,
                Visit.token(TestDatabase.newId()),
                List.of("SE", "", referrer, "Firefox", "Linux", "desktop", "sv", variant));
    }

    public static ParsedClick click(long workspace, LinkKey link, Instant time) {
        return click(workspace, link, time, visit(Visit.Kind.CLICK, "", ""));
    }

    public static ParsedClick click(long workspace, LinkKey link, Instant time, Visit visit) {
        byte[] id = ClickIds.firstAt(time.toEpochMilli());
        ByteBuffer.wrap(id).putLong(8, TestDatabase.newId());
        return new ParsedClick(id, time.toEpochMilli(), link, link.shard(), workspace, 0, List.of(), visit);
    }

    /** Adds them to the sums, whose format is the same, and then writes their rows as the release does, by position. */
    public static void countAsReleased(List<ParsedClick> clicks) {
        count(clicks);
        TestDatabase.bean(Servers.class).main().transaction(jdbc -> {
            for (ParsedClick click : clicks) {
                jdbc.update(
                        "REPLACE INTO click_" + click.shard() + " VALUES (?,?,?,?)",
                        click.id(),
                        click.key().domainId(),
                        click.key().code().value(),
                        click.visit().pack());
            }
            return true;
        });
    }

    public static void fillColumns() {
        TestDatabase.bean(ClickColumnsJob.class).run(false);
    }

    public static ClickWriteStore.Outcome count(List<ParsedClick> clicks) {
        return ClickWriteStore.store(TestDatabase.bean(Servers.class).main(), 0, clicks, Map.of());
    }
}
