package io.linkshard.redirect;

import io.linkshard.common.Applications;
import io.linkshard.common.click.ClickTopic;
import io.linkshard.common.internal.InternalSecret;
import io.linkshard.common.redis.RedisSettings;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.boot.context.properties.EnableConfigurationProperties;

/** A redirect node. It keeps nothing but a cache and its click spool, so any number can run side by side. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
@EnableConfigurationProperties({InternalSecret.class, RedisSettings.class, ClickTopic.class})
public final class RedirectService {
    private RedirectService() {}

    public static void main(String[] args) {
        Applications.of(RedirectService.class).run(args);
    }
}
