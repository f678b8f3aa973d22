package io.linkshard.create.platform.mysql;

import io.linkshard.common.code.ShortCode;
import java.util.Collection;
import java.util.List;
import java.util.Properties;
import org.apache.shardingsphere.sharding.api.sharding.standard.PreciseShardingValue;
import org.apache.shardingsphere.sharding.api.sharding.standard.RangeShardingValue;
import org.apache.shardingsphere.sharding.api.sharding.standard.StandardShardingAlgorithm;

/** Tells ShardingSphere the table, or given a list of {@code servers} the server, of a code. */
public final class ShardAlgorithm implements StandardShardingAlgorithm<Comparable<?>> {
    private List<String> servers = List.of();

    @Override
    public void init(Properties properties) {
        String names = properties.getProperty("servers");
        servers = names == null ? List.of() : List.of(names.split(","));
    }

    @Override
    public String doSharding(Collection<String> targets, PreciseShardingValue<Comparable<?>> value) {
        int shard = new ShortCode(value.getValue().toString()).shard();
        return servers.isEmpty() ? value.getLogicTableName() + "_" + shard : servers.get(shard);
    }

    @Override
    public Collection<String> doSharding(Collection<String> targets, RangeShardingValue<Comparable<?>> range) {
        return targets;
    }
}
