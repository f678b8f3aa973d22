package io.linkshard.create.link.bulk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.Rule;
import io.linkshard.common.entry.Variant;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.RequestId;
import io.linkshard.create.link.Revision;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class UndoRuleTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final Origin BY = new Origin(1, null, "api", null, null, null);
    private static final Link PLAIN = new Link(
            LinkKey.of(0, "abc"),
            1,
            1,
            Link.Tier.WHOLE,
            new LinkOptions.Draft().build().with(draft -> draft.url = "https://example.com/"),
            false,
            null,
            0,
            0,
            RequestId.random(),
            BY,
            NOW,
            NOW);
    private static final Link FULL = edit(PLAIN, draft -> {
        draft.url = "https://example.com/full";
        draft.title = "Title";
        draft.groupId = 1L << 40;
        draft.tags = List.of("a", "b");
        draft.externalId = "crm-1";
        draft.enabled = false;
        draft.startsAt = NOW.plusMillis(1);
        draft.expiresAt = NOW.plusSeconds(60);
        draft.fallbackUrl = "https://example.com/late";
        draft.redirectStatus = 307;
        draft.forwardQuery = true;
        draft.maxClicks = 5L;
        draft.passwordHash = "hash";
        draft.confirm = true;
        draft.rules = List.of(Json.MAPPER.readValue(
                "{\"when\":{\"country\":[\"DE\"]},\"url\":\"https://example.com/de\"}", Rule.class));
        draft.variants =
                List.of(Json.MAPPER.readValue("{\"url\":\"https://example.com/b\",\"weight\":2}", Variant.class));
    });

    @Test
    void everyOptionIsTakenBackWhetherItWasSetOrCleared() {
        assertThat(UndoRule.undo(FULL, stored(PLAIN, FULL), List.of(), NOW)).isEqualTo(PLAIN);
        assertThat(UndoRule.undo(PLAIN, stored(FULL, PLAIN), List.of(), NOW)).isEqualTo(FULL);
    }

    @Test
    void aLinkEditedSinceIsLeftAloneEvenIfAnotherFieldChanged() {
        Link slipped = edit(PLAIN, draft -> draft.enabled = false);
        Link since = edit(slipped, draft -> draft.title = "Mine");

        assertThatThrownBy(() -> UndoRule.undo(since, stored(PLAIN, slipped), List.of(stored(slipped, since)), NOW))
                .hasMessageContaining("edited since");
    }

    @Test
    void aLinkThatIsBackAlreadyNeedsNothing() {
        assertThat(UndoRule.undo(PLAIN, stored(PLAIN, FULL), List.of(stored(FULL, PLAIN)), NOW))
                .isSameAs(PLAIN);
    }

    @Test
    void aBanNeitherStopsAnUndoNorIsLiftedByIt() {
        Link deleted = PLAIN.deleted(NOW);
        Link banned = deleted.withBan(true);

        assertThat(UndoRule.undo(banned, stored(PLAIN, deleted), List.of(stored(deleted, banned)), NOW))
                .isEqualTo(PLAIN.withBan(true));
    }

    @Test
    void aLaterPasswordWhoseHashWasNotRecordedCountsAsAnEdit() {
        Revision password = stored(FULL, edit(FULL, draft -> draft.passwordHash = "other"));
        Revision withoutHash = new Revision(BY, password.fields(), null);

        assertThatThrownBy(() -> UndoRule.undo(FULL, stored(PLAIN, FULL), List.of(withoutHash), NOW))
                .hasMessageContaining("edited since");
    }

    private static Link edit(Link link, Consumer<LinkOptions.Draft> change) {
        return link.edited(link.options().with(change));
    }

    private static Revision stored(Link before, Link after) {
        return Json.read(Json.write(Revision.between(before, after, BY)), Revision.class);
    }
}
