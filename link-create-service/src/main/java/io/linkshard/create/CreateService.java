package io.linkshard.create;

import io.linkshard.common.Applications;
import io.linkshard.common.click.ClickTopic;
import io.linkshard.common.internal.InternalSecret;
import io.linkshard.common.redis.RedisSettings;
import java.time.Clock;
import java.time.Duration;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;

/** Starts the service, or runs one of the operator's commands. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
@EnableConfigurationProperties({RedisSettings.class, InternalSecret.class, ClickTopic.class})
public class CreateService {

    public static void main(String[] args) {
        SpringApplication application = Applications.of(CreateService.class);
        if (args.length > 0 && !args[0].startsWith("-")) {
            System.exit(Commands.run(application, args));
        }
        application.run(args);
    }

    @Bean
    Clock clock() {
        return Clock.tick(Clock.systemUTC(), Duration.ofMillis(1));
    }
}
