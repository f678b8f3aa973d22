package io.linkshard.create.platform.mysql;

import io.linkshard.common.code.Shards;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.apache.shardingsphere.driver.api.ShardingSphereDataSourceFactory;
import org.apache.shardingsphere.infra.algorithm.core.config.AlgorithmConfiguration;
import org.apache.shardingsphere.sharding.api.config.ShardingRuleConfiguration;
import org.apache.shardingsphere.sharding.api.config.rule.ShardingTableRuleConfiguration;
import org.apache.shardingsphere.sharding.api.config.strategy.sharding.StandardShardingStrategyConfiguration;
import org.apache.shardingsphere.single.config.SingleRuleConfiguration;

/** Builds the ShardingSphere data source, behind which {@code link} means {@code link_0} to {@code link_62}. */
final class ShardingSphereSetup {
    static final String DATABASE = "linkshard";

    /** One table a shard, with a {@code code} column. */
    private static final List<ShardTable> TABLES_BY_CODE = List.of(ShardTable.LINK, ShardTable.LINK_CHANGE);

    /** Marks a list of tables as plain text, so that starting does not load the Groovy compiler. */
    private static final String LITERAL = "<LITERAL>";

    private ShardingSphereSetup() {}

    static DataSource over(Servers servers, List<String> unshardedTables) throws SQLException {
        ShardingRuleConfiguration sharded = new ShardingRuleConfiguration();
        sharded.getShardingAlgorithms().put("table", algorithm(Map.of()));
        sharded.getShardingAlgorithms()
                .put(
                        "server",
                        algorithm(Map.of(
                                "servers", eachShard(shard -> servers.of(shard).name()))));
        for (ShardTable table : TABLES_BY_CODE) {
            var rule = new ShardingTableRuleConfiguration(
                    table.logicalName(),
                    LITERAL + eachShard(shard -> servers.of(shard).name() + "." + table.of(shard)));
            rule.setDatabaseShardingStrategy(new StandardShardingStrategyConfiguration("code", "server"));
            rule.setTableShardingStrategy(new StandardShardingStrategyConfiguration("code", "table"));
            sharded.getTables().add(rule);
        }
        Map<String, DataSource> pools = new LinkedHashMap<>();
        servers.all().forEach(server -> pools.put(server.name(), server.dataSource()));
        String main = servers.main().name();
        var single = new SingleRuleConfiguration(
                new ArrayList<>(unshardedTables.stream()
                        .map(table -> main + "." + table)
                        .toList()),
                main);
        Properties properties = new Properties();
        // Nothing asks it for MySQL's own catalogues, and modelling them takes seconds.
        properties.setProperty("system-schema-metadata-assembly-enabled", "false");
        return ShardingSphereDataSourceFactory.createDataSource(
                DATABASE, pools, new ArrayList<>(List.of(sharded, single)), properties);
    }

    private static String eachShard(IntFunction<String> name) {
        return IntStream.range(0, Shards.COUNT).mapToObj(name).collect(Collectors.joining(","));
    }

    private static AlgorithmConfiguration algorithm(Map<String, String> extra) {
        Properties properties = new Properties();
        properties.setProperty("strategy", "STANDARD");
        properties.setProperty("algorithmClassName", ShardAlgorithm.class.getName());
        extra.forEach(properties::setProperty);
        return new AlgorithmConfiguration("CLASS_BASED", properties);
    }
}
