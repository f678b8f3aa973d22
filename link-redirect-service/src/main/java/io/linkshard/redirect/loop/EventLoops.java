package io.linkshard.redirect.loop;

import io.lettuce.core.metrics.CommandLatencyRecorder;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.EventLoopGroupProvider;
import io.lettuce.core.resource.NettyCustomizer;
import io.linkshard.common.redis.Redis;
import io.linkshard.common.redis.RedisSettings;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.handler.flush.FlushConsolidationHandler;
import io.netty.util.concurrent.EventExecutorGroup;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.ImmediateEventExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.client.ReactorResourceFactory;
import reactor.netty.resources.LoopResources;

/**
 * One event loop a core, for visitors, Redis and the create service alike. More loops than cores only take turns, which
 * shows in the slowest answers.
 */
@Configuration(proxyBeanMethods = false)
class EventLoops {
    @Bean(destroyMethod = "")
    LoopResources loops(LoopSettings settings) {
        return LoopResources.create("loop", settings.count(), true);
    }

    @Bean
    ReactorResourceFactory reactorResourceFactory(LoopResources loops) {
        ReactorResourceFactory factory = new ReactorResourceFactory();
        factory.setUseGlobalResources(false);
        factory.setLoopResources(loops);
        return factory;
    }

    @Bean
    Redis redis(RedisSettings settings, LoopResources loops, LoopSettings loopSettings, MeterRegistry meters) {
        ClientResources resources = ClientResources.builder()
                .eventLoopGroupProvider(
                        new SharedLoops(loops.onServer(LoopResources.DEFAULT_NATIVE), loopSettings.count()))
                .commandLatencyRecorder(CommandLatencyRecorder.disabled())
                .nettyCustomizer(new NettyCustomizer() {
                    /** The commands of one turn of the loop leave in one write. */
                    @Override
                    public void afterChannelInitialized(Channel channel) {
                        channel.pipeline().addFirst(new FlushConsolidationHandler(256, true));
                    }
                })
                .build();
        Redis redis = new Redis(settings, resources);
        Gauge.builder("link.redis.connected", () -> redis.connected() ? 1 : 0).register(meters);
        return redis;
    }

    /** Gives Lettuce the server's loops, and keeps it from shutting them down. */
    private record SharedLoops(EventLoopGroup group, int threadPoolSize) implements EventLoopGroupProvider {
        @Override
        @SuppressWarnings("unchecked") // both libraries take epoll where there is one, and NIO elsewhere
        public <T extends EventLoopGroup> T allocate(Class<T> type) {
            return (T) group;
        }

        @Override
        public Future<Boolean> release(EventExecutorGroup released, long quietPeriod, long timeout, TimeUnit unit) {
            return shutdown(quietPeriod, timeout, unit);
        }

        @Override
        public Future<Boolean> shutdown(long quietPeriod, long timeout, TimeUnit unit) {
            return ImmediateEventExecutor.INSTANCE.newSucceededFuture(true);
        }
    }
}
