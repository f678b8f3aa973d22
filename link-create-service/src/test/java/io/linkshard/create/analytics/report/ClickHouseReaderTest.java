package io.linkshard.create.analytics.report;

import io.linkshard.create.analytics.clickhouse.TestClickHouse;
import io.linkshard.create.analytics.store.ClickReader;
import io.linkshard.create.analytics.store.ParsedClick;
import io.linkshard.create.analytics.store.TestClicks;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;

@Tag("clickhouse")
class ClickHouseReaderTest extends ClickReaderContract {
    private static TestClickHouse clickHouse;

    @BeforeAll
    static void start() throws IOException {
        clickHouse = new TestClickHouse();
    }

    @AfterAll
    static void stop() {
        clickHouse.close();
    }

    @Override
    ClickReader reader() {
        return clickHouse.reader();
    }

    @Override
    void store(List<ParsedClick> clicks) {
        TestClicks.count(clicks);
    }

    /** The first campaign gets there by the first copy, and the second by the feed. */
    @Override
    void storeAsReleased(List<ParsedClick> clicks) {
        TestClicks.countAsReleased(clicks);
        clickHouse.copy();
    }

    @Override
    void migrate() {
        TestClicks.fillColumns();
        clickHouse.repeatInserts();
    }
}
