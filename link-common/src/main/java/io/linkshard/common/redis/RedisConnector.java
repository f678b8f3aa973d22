package io.linkshard.common.redis;

import io.lettuce.core.AbstractRedisClient;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.SslOptions;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.api.StatefulConnection;
import io.lettuce.core.cluster.ClusterClientOptions;
import io.lettuce.core.cluster.ClusterTopologyRefreshOptions;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.resource.ClientResources;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Turns the settings into Lettuce connections. */
final class RedisConnector implements AutoCloseable {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(2);
    private static final int MAX_WAITING_COMMANDS = 20_000;

    private final RedisSettings settings;
    private final List<RedisURI> uris;
    private final AbstractRedisClient client;

    record Connected(
            StatefulConnection<byte[], byte[]> connection, RedisClusterAsyncCommands<byte[], byte[]> commands) {}

    RedisConnector(RedisSettings settings, ClientResources resources) {
        this.settings = settings;
        uris = (settings.cluster() ? Stream.of(settings.url().split(",")) : Stream.of(settings.url()))
                .map(this::uri)
                .toList();
        // A single server's connection is replaced, not revived: a new one asks Sentinel again and replays nothing.
        // A cluster's nodes are connected to at their first command, which waits for that until its timeout.
        ClientOptions options = ClientOptions.builder()
                .autoReconnect(settings.cluster())
                .requestQueueSize(MAX_WAITING_COMMANDS)
                .timeoutOptions(TimeoutOptions.enabled(settings.timeout()))
                .socketOptions(
                        SocketOptions.builder().connectTimeout(CONNECT_TIMEOUT).build())
                .sslOptions(ssl())
                .build();
        if (settings.cluster()) {
            RedisClusterClient cluster = RedisClusterClient.create(resources, uris);
            cluster.setOptions(ClusterClientOptions.builder(options)
                    .topologyRefreshOptions(ClusterTopologyRefreshOptions.builder()
                            .adaptiveRefreshTriggersTimeout(Duration.ofSeconds(2))
                            .enablePeriodicRefresh(Duration.ofSeconds(10))
                            .build())
                    .build());
            client = cluster;
        } else {
            RedisClient single = RedisClient.create(resources);
            single.setOptions(options);
            client = single;
        }
    }

    /** Blocks, for a few seconds at most. */
    Connected connect() {
        if (client instanceof RedisClusterClient cluster) {
            cluster.refreshPartitions();
            var connection = cluster.connect(ByteArrayCodec.INSTANCE);
            return new Connected(connection, connection.async());
        }
        var connection = ((RedisClient) client).connect(ByteArrayCodec.INSTANCE, uris.get(0));
        return new Connected(connection, connection.async());
    }

    private RedisURI uri(String url) {
        RedisURI uri = RedisURI.create(url.strip());
        uri.setTimeout(CONNECT_TIMEOUT);
        if (!settings.username().isEmpty()) {
            uri.setAuthentication(settings.username(), settings.password().toCharArray());
        } else if (!settings.password().isEmpty()) {
            uri.setAuthentication(settings.password());
        }
        for (RedisURI sentinel : uri.getSentinels()) {
            sentinel.setTimeout(CONNECT_TIMEOUT);
            if (!settings.sentinelPassword().isEmpty()) {
                sentinel.setAuthentication(settings.sentinelPassword());
            }
        }
        return uri;
    }

    private SslOptions ssl() {
        return settings.caCertificate().isEmpty()
                ? SslOptions.create()
                : SslOptions.builder()
                        .trustManager(Path.of(settings.caCertificate()).toFile())
                        .build();
    }

    @Override
    public void close() {
        client.shutdown(Duration.ZERO, Duration.ofSeconds(1));
    }
}
