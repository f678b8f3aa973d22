package io.linkshard.create.analytics.clickhouse;

import com.clickhouse.client.api.Client;
import com.clickhouse.client.api.DataStreamWriter;
import com.clickhouse.client.api.ServerException;
import com.clickhouse.client.api.data_formats.ClickHouseBinaryFormatReader;
import com.clickhouse.client.api.insert.InsertSettings;
import com.clickhouse.client.api.query.QueryResponse;
import com.clickhouse.client.api.query.QuerySettings;
import com.clickhouse.data.ClickHouseFormat;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.stereotype.Component;

/** The connections to ClickHouse. Every statement has limits of time and memory, and a failure is "unavailable" to the caller. */
@Component
final class ClickHouse implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(ClickHouse.class);
    private static final int MEMORY_LIMIT_EXCEEDED = 241;

    /** While ClickHouse hangs, only so many threads wait for it, and the others are refused after a moment. */
    private static final int CONNECTIONS = 16;

    private static final long CONNECT_SECONDS = 2;

    private final ClickHouseSettings settings;
    private final MeterRegistry meters;
    private final @Nullable Client client;
    private volatile String lastFailure = "";

    interface RowHandler {
        /** Returns whether it wants the next row. Columns are numbered from 1. */
        boolean accept(ClickHouseBinaryFormatReader row);
    }

    ClickHouse(ClickHouseSettings settings, MeterRegistry meters) {
        this.settings = settings;
        this.meters = meters;
        client = settings.isSet() ? connect(settings) : null;
    }

    /** For an answer that is known to be small. */
    <T> List<T> list(ClickHouseQuery query, Function<ClickHouseBinaryFormatReader, T> mapper) {
        List<T> rows = new ArrayList<>();
        read(query, row -> rows.add(mapper.apply(row)));
        return rows;
    }

    void read(ClickHouseQuery query, RowHandler handler) {
        call("query", () -> {
            try (QueryResponse response = send(query);
                    var rows = client().newBinaryFormatReader(response)) {
                boolean more = true;
                while (more && rows.next() != null) {
                    more = handler.accept(rows);
                }
                return true;
            }
        });
    }

    void execute(ClickHouseQuery statement) {
        call("command", () -> {
            send(statement).close();
            return true;
        });
    }

    /** Returns once the rows are on ClickHouse's disk. After a failure they may be there or not. */
    void insert(List<String> columns, DataStreamWriter rows) {
        call("insert", () -> {
            client().insert(settings.clicks(), columns, rows, ClickHouseFormat.RowBinary, new InsertSettings())
                    .get()
                    .close();
            return true;
        });
    }

    @Override
    public void close() {
        if (client != null) {
            client.close();
        }
    }

    private QueryResponse send(ClickHouseQuery query) throws ExecutionException, InterruptedException {
        // Otherwise a failure could come after the first rows, and they would look like the whole answer.
        return client().query(query.sql(), query.parameters(), new QuerySettings().waitEndOfQuery(true))
                .get();
    }

    private Client client() {
        if (client == null) {
            throw new IllegalStateException("link.clickhouse.url is not set in this instance");
        }
        return client;
    }

    private void call(String kind, Callable<?> work) {
        Timer.Sample sample = Timer.start(meters);
        String outcome = "failed";
        try {
            work.call();
            outcome = "answered";
            lastFailure = "";
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ApiException.unavailable();
        } catch (Exception e) {
            throw refusal(e);
        } finally {
            sample.stop(meters.timer("link.clickhouse.requests", "kind", kind, "outcome", outcome));
        }
    }

    /** The server's own words may quote a query's values, so only the name of its error is logged. */
    private ApiException refusal(Exception failure) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        String reason = cause.toString();
        if (cause instanceof ServerException refused) {
            if (refused.getCode() == MEMORY_LIMIT_EXCEEDED && reason.contains("Query memory limit")) {
                return new ApiException(ErrorType.TOO_COSTLY, Message.of("analytics.too-much-memory"));
            }
            reason = "error " + refused.getCode()
                    + Pattern.compile(" \\([A-Z_]+\\)")
                            .matcher(reason)
                            .results()
                            .map(MatchResult::group)
                            .reduce((first, last) -> last)
                            .orElse(", HTTP status " + refused.getTransportProtocolCode());
        }
        if (!reason.equals(lastFailure)) {
            lastFailure = reason;
            log.warn("{} failed: {}", settings, reason);
        }
        log.debug("The failure in full", failure);
        return new ApiException(ErrorType.UNAVAILABLE, Message.of("analytics.clickhouse-unavailable"));
    }

    private static Client connect(ClickHouseSettings settings) {
        long seconds = settings.timeout().toSeconds();
        long memory = settings.maxMemory().toBytes();
        Client.Builder client = new Client.Builder()
                .addEndpoint(settings.url())
                .setUsername(settings.username())
                .setPassword(settings.password())
                .setMaxConnections(CONNECTIONS)
                .setConnectTimeout(CONNECT_SECONDS, ChronoUnit.SECONDS)
                .setConnectionRequestTimeout(CONNECT_SECONDS, ChronoUnit.SECONDS)
                .setSocketTimeout(seconds + CONNECT_SECONDS, ChronoUnit.SECONDS)
                // Shorter than the server keeps an idle connection.
                .setKeepAliveTimeout(2, ChronoUnit.SECONDS)
                .setMaxRetries(0)
                .serverSetting("max_execution_time", "" + seconds)
                .serverSetting("max_memory_usage", "" + memory)
                .serverSetting("max_bytes_before_external_group_by", "" + memory / 3)
                .serverSetting("max_bytes_before_external_sort", "" + memory / 3)
                // A visit's time never changes, so all its versions are in one partition.
                .serverSetting("do_not_merge_across_partitions_select_final", "1")
                // Looking for repeats within an insert takes four times as long as the rest of it, and merges do that
                // anyway.
                .serverSetting("optimize_on_insert", "0")
                .serverSetting("async_insert", "0");
        if (!settings.cluster().isEmpty()) {
            client.serverSetting("distributed_foreground_insert", "1")
                    .serverSetting("insert_quorum", "auto")
                    .serverSetting("insert_quorum_parallel", "0")
                    .serverSetting("select_sequential_consistency", "1");
        }
        if (!settings.caCertificate().isEmpty()) {
            client.setRootCertificate(settings.caCertificate());
        }
        return client.build();
    }
}
