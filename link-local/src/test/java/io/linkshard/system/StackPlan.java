package io.linkshard.system;

import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.Tuning;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What a private stack is made of. By default: one create service and one redirect node on the shared servers. Ask for
 * a server of its own only to harm or to measure that server, since each takes seconds to start.
 */
public final class StackPlan {
    final String name;
    final Map<String, String> settings = new HashMap<>();
    int mysqlServers;
    boolean ownRedis;
    boolean ownKafka;
    int createInstances = 1;
    int redirectNodes = 1;
    Tuning tuning = Tuning.QUICK;
    Consumer<ManagedProcess> adjustment = process -> {};

    StackPlan(String name) {
        this.name = name;
    }

    /** An environment variable for every service; it wins over the harness's own. */
    public StackPlan set(String variable, String value) {
        settings.put(variable, value);
        return this;
    }

    /** MySQL servers of its own, which share the 63 shards in equal ranges. The first is the main server. */
    public StackPlan ownMySql(int servers) {
        mysqlServers = servers;
        return this;
    }

    public StackPlan ownRedis() {
        ownRedis = true;
        return this;
    }

    public StackPlan ownKafka() {
        ownKafka = true;
        return this;
    }

    /** One MySQL, Redis and Kafka of its own. */
    public StackPlan ownServers() {
        return ownMySql(1).ownRedis().ownKafka();
    }

    public StackPlan createInstances(int count) {
        createInstances = count;
        return this;
    }

    public StackPlan redirectNodes(int count) {
        redirectNodes = count;
        return this;
    }

    public StackPlan tuning(Tuning chosen) {
        tuning = chosen;
        return this;
    }

    /** Sees each process once, before its first start: the place for one process's settings or core. */
    public StackPlan adjust(Consumer<ManagedProcess> more) {
        adjustment = adjustment.andThen(more);
        return this;
    }

    /** Starts everything and waits until it is ready. The caller closes the stack. */
    public TestStack start() {
        TestStack stack = build();
        try {
            stack.start();
            return stack;
        } catch (RuntimeException e) {
            stack.close();
            throw e;
        }
    }

    /** The stack with none of its processes started, for tests of the start itself. The caller closes it. */
    public TestStack build() {
        return new TestStack(this);
    }
}
