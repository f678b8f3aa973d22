package io.linkshard.create.link.sync.changelog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.Shards;
import io.linkshard.common.entry.Directory;
import io.linkshard.common.internal.Changes;
import io.linkshard.common.internal.InternalApi;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.platform.mysql.Installation;
import io.linkshard.create.platform.mysql.Servers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ChangeFeedTest {
    private static final Directory DIRECTORY = new Directory(1, List.of(), Set.of(), Set.of(), "00");

    private final ChangeFeed feed = TestDatabase.bean(ChangeFeed.class);
    private final ChangeLogStore log = TestDatabase.bean(ChangeLogStore.class);
    private final long epoch = TestDatabase.bean(Installation.class).epoch();

    @Test
    void manyEditsComeInSmallAnswersThatServeEveryShard() {
        List<Long> positions =
                new ArrayList<>(Shards.all().stream().map(log::head).toList());
        Map<LinkKey, Long> versions = new HashMap<>();
        for (int i = 0; i < 10_000; i++) {
            versions.put(LinkKey.of(0, "feed-" + i), 2L);
        }
        TestDatabase.bean(Servers.class).main().transaction(jdbc -> log.append(jdbc, versions));

        Changes.Response first =
                await().until(() -> ask(positions), answer -> !edits(answer).isEmpty());
        assertThat(edits(first)).hasSizeLessThanOrEqualTo(8_000);
        assertThat(first.more()).isTrue();
        assertThat(first.shards())
                .hasSize(Shards.COUNT)
                .noneMatch(shard -> shard.edits().isEmpty());

        first.shards().forEach(shard -> positions.set(shard.shard(), shard.position()));
        Changes.Response second = await().until(
                        () -> ask(positions), answer -> answer.unreachable().isEmpty());
        assertThat(second.more()).isFalse();
        assertThat(edits(first).size() + edits(second).size()).isEqualTo(versions.size());
    }

    @Test
    void aReleasedNodeIsNotToldOfCodesThatItCannotRead() {
        List<Long> positions = Shards.all().stream().map(log::head).toList();
        Map<LinkKey, Long> versions = Map.of(LinkKey.of(0, "feed/wide"), 2L, LinkKey.of(0, "feed-basic"), 2L);
        TestDatabase.bean(Servers.class).main().transaction(jdbc -> log.append(jdbc, versions));

        await().until(() -> edits(feed.since(new Changes.Request(epoch, positions, 1, InternalApi.LEVEL), DIRECTORY))
                        .size()
                == 2);

        await().untilAsserted(() ->
                assertThat(edits(ask(positions))).extracting(Changes.Edit::code).containsExactly("feed-basic"));
    }

    private Changes.Response ask(List<Long> positions) {
        return feed.since(new Changes.Request(epoch, positions, 1), DIRECTORY);
    }

    private static List<Changes.Edit> edits(Changes.Response response) {
        return response.shards().stream()
                .flatMap(shard -> shard.edits().stream())
                .toList();
    }
}
