package io.linkshard.create.link.sync.cache;

import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.DefaultClientResources;
import io.linkshard.common.cache.CacheWriter;
import io.linkshard.common.redis.Redis;
import io.linkshard.common.redis.RedisSettings;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class CacheConfiguration {

    @Bean(destroyMethod = "shutdown")
    ClientResources redisThreads() {
        return DefaultClientResources.builder()
                .ioThreadPoolSize(2)
                .computationThreadPoolSize(2)
                .build();
    }

    @Bean
    Redis redis(RedisSettings settings, ClientResources threads, MeterRegistry meters) {
        Redis redis = new Redis(settings, threads);
        Gauge.builder("link.redis.up", () -> redis.writable() ? 1 : 0).register(meters);
        return redis;
    }

    @Bean
    CacheWriter cacheWriter(Redis redis) {
        return new CacheWriter(redis);
    }
}
