package io.linkshard.create.platform.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class MysqlSettingsTest {
    private static final String URL = "jdbc:mysql://127.0.0.1/linkshard";

    private static MysqlSettings.ExtraServer server(String shards) {
        return new MysqlSettings.ExtraServer(URL, shards, null, null);
    }

    @Test
    void shardsAreRangesAndSingleNumbers() {
        assertThat(server("0, 5,60-62").shardNumbers()).containsExactly(0, 5, 60, 61, 62);
    }

    @Test
    void aBadShardMapNamesItsFault() {
        for (String shards : List.of("", "63", "9-3", "1-", "all")) {
            assertThatThrownBy(() -> server(shards).shardNumbers()).hasMessageContaining("link.mysql.servers[].shards");
        }
        assertThatThrownBy(() -> new MysqlSettings(URL, "u", "p", 20, List.of(server("1-9"), server("9-20")), null))
                .hasMessageContaining("shard 9 to two servers");
    }
}
