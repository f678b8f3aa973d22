package io.linkshard.common;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.core.filter.Filter;
import ch.qos.logback.core.spi.FilterReply;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.github.benmanes.caffeine.cache.Ticker;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.LoggerFactory;

/**
 * Lets each log statement through only so often, because an outage makes every request fail in the same way. Logback's own
 * filter for duplicates never forgets one. Debug output is left alone.
 */
final class RepeatedLogFilter extends Filter<ILoggingEvent> {
    static final int LINES_A_MINUTE = 30;

    private final LoadingCache<List<String>, AtomicInteger> lines;

    RepeatedLogFilter(Ticker clock) {
        lines = Caffeine.newBuilder()
                .maximumSize(1000)
                .expireAfterWrite(Duration.ofMinutes(1))
                .ticker(clock)
                .build(statement -> new AtomicInteger());
        start();
    }

    static void install() {
        ((Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME))
                .iteratorForAppenders()
                .forEachRemaining(appender -> appender.addFilter(new RepeatedLogFilter(Ticker.systemTicker())));
    }

    @Override
    public FilterReply decide(ILoggingEvent event) {
        if (!event.getLevel().isGreaterOrEqual(Level.INFO)) {
            return FilterReply.NEUTRAL;
        }
        IThrowableProxy failure = event.getThrowableProxy();
        List<String> statement =
                Arrays.asList(event.getLoggerName(), event.getMessage(), failure == null ? "" : failure.getClassName());
        return lines.get(statement).incrementAndGet() > LINES_A_MINUTE ? FilterReply.DENY : FilterReply.NEUTRAL;
    }
}
