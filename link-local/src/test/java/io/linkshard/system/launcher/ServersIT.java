package io.linkshard.system.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.server.MySqlAddress;
import io.linkshard.local.server.RedisAddress;
import io.linkshard.system.TestStack;
import java.util.List;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What the fault tests take for granted about the launcher's own servers. */
class ServersIT {
    private static TestStack stack;

    @BeforeAll
    static void start() {
        stack = TestStack.plan("own-servers")
                .ownServers()
                .createInstances(0)
                .redirectNodes(0)
                .start();
    }

    @AfterAll
    static void close() {
        stack.close();
    }

    @Test
    void mysqlAndKafkaKeepWhatTheyAcknowledgedWhenKilled() throws Exception {
        stack.sql().update("CREATE TABLE kept (id INT PRIMARY KEY)");
        try (Admin admin = stack.kafka().admin();
                var producer = stack.kafka().producer()) {
            admin.createTopics(List.of(new NewTopic("kept", 63, (short) 1)))
                    .all()
                    .get();
            producer.send(new ProducerRecord<>("kept", 62, "key", "value")).get();
        }
        stack.sql().update("INSERT INTO kept VALUES (7)");

        List.of(stack.mysqlServer(), stack.kafkaServer()).forEach(ManagedProcess::kill);
        stack.start();

        assertThat(stack.sql().number("SELECT id FROM kept")).isEqualTo(7);
        assertThat(stack.kafka().records("kept")).map(ConsumerRecord::value).containsExactly("value");
    }

    @Test
    void aPausedServerAnswersOnlyOnceResumed() {
        stack.redisServer().pause();
        assertThat(stack.redisServer().isReady()).isFalse();
        stack.redisServer().resume();
        assertThat(stack.redis().ping()).isEqualTo("PONG");
    }

    @Test
    void mysqlAndRedisDemandTheirPasswords() {
        MySqlAddress mysql = stack.wiring().mysql();
        assertThatThrownBy(new MySqlAddress(mysql.host(), mysql.port(), mysql.username(), "", "")::connect)
                .hasMessageContaining("Access denied");
        String open = "SELECT user, host FROM mysql.user WHERE user IN ('root', '') AND authentication_string = ''";
        assertThat(stack.sql().rows(open)).isEmpty();
        RedisAddress redis = stack.wiring().redis();
        assertThatThrownBy(() -> TestStack.connect(new RedisAddress(redis.host(), redis.port(), "")))
                .hasStackTraceContaining("NOAUTH");
    }
}
