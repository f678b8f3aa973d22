package io.linkshard.system.fault;

import static io.linkshard.system.fault.Faults.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.Ports;
import io.linkshard.local.process.Programs;
import io.linkshard.local.process.Tuning;
import io.linkshard.local.server.MySqlServer;
import io.linkshard.system.Metrics;
import io.linkshard.system.TestSql;
import io.linkshard.system.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/**
 * A failover as managed MySQL does it: the old primary turns read-only and keeps its connections, and its name comes to mean
 * the replica. The replica also listens on a second loopback address, at the primary's port.
 */
@Tag("deploy")
@EnabledOnOs(OS.LINUX)
class FailoverIT {
    private static final Duration WRITES_RESUME = Duration.ofSeconds(15);
    private static final String REPLICA_ADDRESS = "127.0.0.2";

    @Test
    void writesResumeOnTheReplicaAndItsBackupRestores() throws IOException {
        assumeTrue(Programs.find("mysqld").isPresent(), "MariaDB replicates in another way");
        try (TestStack stack = Faults.plan("failover").ownMySql(1).build()) {
            MySqlServer primary = stack.mysqlServer().options(replicated(1));
            String password = primary.address().password();
            MySqlServer replica = stack.add(
                            new MySqlServer("replica", stack.directory(), Ports.free(), password, Tuning.QUICK))
                    .options(replicated(2))
                    .options("--admin-address=" + REPLICA_ADDRESS, "--admin-port=" + primary.port());
            ManagedProcess.inParallel(List.of(primary, replica), ManagedProcess::start);
            TestSql promoted = new TestSql(replica.address());
            promoted.update(
                    ("CHANGE REPLICATION SOURCE TO SOURCE_HOST='127.0.0.1', SOURCE_PORT=%d, SOURCE_USER='linkshard',"
                                    + " SOURCE_PASSWORD='%s', SOURCE_AUTO_POSITION=1, GET_SOURCE_PUBLIC_KEY=1")
                            .formatted(primary.port(), password));
            promoted.update("START REPLICA");
            Path hosts = stack.directory().root().resolve("hosts");
            pointNameAt(hosts, Ports.LOOPBACK);
            stack.create()
                    .jvmOptions("-Djdk.net.hosts.file=" + hosts)
                    .set("LINK_MYSQL_URL", "jdbc:mysql://mysql.test:" + primary.port() + "/linkshard");
            stack.start();
            long pid = stack.create().pid();

            List<Traffic.Tracked> backedUp;
            Path backup;
            try (Traffic traffic = new Traffic(stack, Traffic.NO_BOUND)) {
                long logged = stack.create().log().lines().count();
                stack.sql().update("SET GLOBAL super_read_only = ON");
                await().atMost(TIMEOUT).until(() -> mysqlUp(stack) == 0 && traffic.failedWrites.get() > 50);
                Object written = stack.sql()
                        .rows("SELECT @@gtid_executed AS done")
                        .get(0)
                        .get("done");
                await().atMost(TIMEOUT)
                        .until(() -> promoted.number("SELECT GTID_SUBSET(?, @@gtid_executed)", written) == 1);
                promoted.update("STOP REPLICA");
                int created = traffic.creates.get();

                pointNameAt(hosts, REPLICA_ADDRESS);

                await().atMost(WRITES_RESUME).until(() -> traffic.creates.get() > created && mysqlUp(stack) == 1);
                assertThat(stack.create().pid()).isEqualTo(pid);
                assertThat(stack.create().log().lines().count() - logged).isLessThan(200);
                traffic.followFailover(promoted);
                backedUp = List.copyOf(traffic.links());
                backup = Backups.dump(stack, replica, "--set-gtid-purged=OFF", "--source-data=2");
                traffic.checkLedger(1);
            }

            stack.create().stop();
            List<Map<String, Object>> tables = promoted.rows("SHOW FULL TABLES");
            promoted.update("DROP DATABASE linkshard");
            replica.restart();
            Backups.load(backup, replica);
            assertThat(promoted.rows("SHOW FULL TABLES")).isEqualTo(tables);
            stack.create().set("LINK_MYSQL_URL", replica.address().url());
            assertThat(Faults.command(stack, 0, "restore")).contains("A new epoch has begun");
            stack.create().start();
            backedUp.forEach(link -> stack.api().link(link.code));
            stack.visitor(1)
                    .get("/" + stack.api().shorten("https://example.com/restored"))
                    .expect(302);
        }
    }

    private static String[] replicated(int id) {
        return new String[] {
            "--server-id=" + id,
            "--log-bin=binlog",
            "--sync-binlog=0",
            "--gtid-mode=ON",
            "--enforce-gtid-consistency=ON"
        };
    }

    private static void pointNameAt(Path hosts, String address) throws IOException {
        Path draft = Files.writeString(
                hosts.resolveSibling("hosts.new"), "127.0.0.1 localhost\n" + address + " mysql.test\n");
        Files.move(draft, hosts, StandardCopyOption.ATOMIC_MOVE);
    }

    private static double mysqlUp(TestStack stack) {
        return Metrics.of(stack.create()).value("link_mysql_up", "server", "main");
    }
}
