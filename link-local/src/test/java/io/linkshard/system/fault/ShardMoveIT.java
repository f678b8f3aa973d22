package io.linkshard.system.fault;

import static io.linkshard.system.fault.Faults.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.local.process.Ports;
import io.linkshard.local.process.Tuning;
import io.linkshard.local.server.MySqlServer;
import io.linkshard.system.TestSql;
import io.linkshard.system.TestStack;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The procedure of docs/operations.md. The node caches nothing, so its answers come from where the shards now are. */
@Tag("deploy")
class ShardMoveIT {
    @Test
    void shardsMovedToANewServerAndAWrongMapRefused() {
        try (TestStack stack = TestStack.plan("shard-move")
                .ownMySql(2)
                .ownRedis()
                .set("LINK_NODE_CACHE_SIZE", "0")
                .start()) {
            String moved = stack.api().shorten("https://example.com/moved", "code", Faults.codeIn(60));
            String stayed = stack.api().shorten("https://example.com/stayed", "code", Faults.codeIn(45));
            stack.visitor().get("/" + moved).expect(302);
            await().atMost(TIMEOUT)
                    .until(() -> stack.api().link(moved).path("clicks").asLong() == 1);
            MySqlServer fresh = stack.add(
                    new MySqlServer("mysql-new", stack.directory(), Ports.free(), "new-password", Tuning.QUICK));
            fresh.start();
            stack.create().stop();
            stack.create()
                    .set("LINK_MYSQL_SERVERS_0_SHARDS", "31-52")
                    .set("LINK_MYSQL_SERVERS_1_SHARDS", "53-62")
                    .set("LINK_MYSQL_SERVERS_1_URL", fresh.address().url())
                    .set("LINK_MYSQL_SERVERS_1_PASSWORD", "new-password");

            stack.create().launch();
            assertThat(stack.create().awaitExit()).isEqualTo(1);
            assertThat(stack.create().log()).contains("The shard map in link.mysql does not match the data");
            assertThat(new TestSql(fresh.address()).rows("SHOW TABLES")).isEmpty();

            Backups.load(Backups.dump(stack, 1), fresh);
            assertThat(Faults.command(stack, 0, "settle-shards")).contains("has given up shards [53, ");
            stack.redis().flushall();
            stack.create().start();

            stack.sql(1).update("DROP TABLE link_60");
            await().atMost(TIMEOUT)
                    .until(() -> stack.visitor().head("/" + moved).status() == 302);
            stack.visitor().get("/" + moved).expect(302);
            stack.visitor().get("/" + stayed).expect(302);
            stack.api().shorten("https://example.com/new", "code", Faults.codeIn(60));
            await().atMost(TIMEOUT)
                    .until(() -> stack.api().link(moved).path("clicks").asLong() == 2);
        }
    }
}
