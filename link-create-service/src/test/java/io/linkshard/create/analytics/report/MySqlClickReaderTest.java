package io.linkshard.create.analytics.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.code.Shards;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.analytics.store.ClickReader;
import io.linkshard.create.analytics.store.ParsedClick;
import io.linkshard.create.analytics.store.TestClicks;
import java.util.List;

class MySqlClickReaderTest extends ClickReaderContract {

    @Override
    ClickReader reader() {
        return TestDatabase.bean(ClickReader.class);
    }

    @Override
    void store(List<ParsedClick> clicks) {
        TestClicks.count(clicks);
    }

    @Override
    void storeAsReleased(List<ParsedClick> clicks) {
        TestClicks.countAsReleased(clicks);
    }

    @Override
    void migrate() {
        assertThat(unfilled()).isPositive();
        TestClicks.fillColumns();
        assertThat(unfilled()).isZero();
    }

    private static long unfilled() {
        return Shards.all().stream()
                .mapToLong(shard -> TestDatabase.jdbc()
                        .queryForObject("SELECT COUNT(*) FROM click_" + shard + " WHERE kind IS NULL", Long.class))
                .sum();
    }
}
