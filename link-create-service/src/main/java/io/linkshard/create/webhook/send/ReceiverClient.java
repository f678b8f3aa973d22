package io.linkshard.create.webhook.send;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.platform.runtime.PeriodicTask;
import io.linkshard.create.webhook.Attempt;
import io.linkshard.create.webhook.Payload;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/**
 * The one place that calls receivers. It connects only to the addresses that the guard has just seen, so a name cannot
 * change in between. It follows no redirect, uses no proxy, and bounds the time and size of an answer.
 */
final class ReceiverClient implements AutoCloseable {
    static final int MAX_ANSWER_BYTES = 1_024;
    private static final ContentType JSON = ContentType.create("application/json");

    private final CloseableHttpClient http;
    private final ScheduledThreadPoolExecutor deadlines =
            new ScheduledThreadPoolExecutor(1, PeriodicTask.daemons("webhook-deadline"));
    private final Duration timeout;
    private final Clock clock;

    /** @param retryAfter the answer's header of that name */
    record Reply(Attempt attempt, @Nullable String retryAfter) {}

    /** Looks up a host's addresses. */
    interface NameService {
        InetAddress[] resolve(String host) throws UnknownHostException;
    }

    private static final class AddressNotAllowedException extends UnknownHostException {}

    ReceiverClient(AddressGuard guard, NameService names, Duration timeout, Clock clock) {
        this.timeout = timeout;
        this.clock = clock;
        deadlines.setRemoveOnCancelPolicy(true);
        DnsResolver guarded = new SystemDefaultDnsResolver() {
            @Override
            public InetAddress[] resolve(String host) throws UnknownHostException {
                InetAddress[] addresses =
                        Stream.of(names.resolve(host)).filter(guard::allows).toArray(InetAddress[]::new);
                if (addresses.length == 0) {
                    throw new AddressNotAllowedException();
                }
                return addresses;
            }
        };
        http = HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setDnsResolver(guarded)
                        // The sender bounds each webhook. A bound on the pool would let one use up the others'
                        // connections.
                        .setMaxConnTotal(Integer.MAX_VALUE)
                        .setMaxConnPerRoute(Integer.MAX_VALUE)
                        .setConnectionFactory(ManagedHttpClientConnectionFactory.builder()
                                .http1Config(Http1Config.custom()
                                        .setMaxLineLength(8_192)
                                        .setMaxHeaderCount(100)
                                        .build())
                                .build())
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                // Leaves time for a second address where the first does not answer.
                                .setConnectTimeout(Timeout.of(timeout.dividedBy(2)))
                                .setSocketTimeout(Timeout.of(timeout))
                                .setValidateAfterInactivity(TimeValue.ofSeconds(1))
                                .setTimeToLive(TimeValue.ofMinutes(1))
                                .build())
                        .build())
                .setDefaultRequestConfig(
                        RequestConfig.custom().setProtocolUpgradeEnabled(false).build())
                .setUserAgent("Linkshard")
                .disableRedirectHandling()
                .disableAutomaticRetries()
                .disableCookieManagement()
                .disableContentCompression()
                .evictIdleConnections(TimeValue.ofSeconds(30))
                .build();
    }

    /** Signs and sends the payload. A failure is part of the reply. */
    Reply post(String url, List<String> secrets, Payload payload) {
        Instant began = clock.instant();
        HttpPost request = new HttpPost(url);
        request.setHeader("webhook-id", payload.id());
        request.setHeader("webhook-timestamp", began.getEpochSecond());
        request.setHeader(
                "webhook-signature",
                secrets.stream().map(secret -> sign(secret, payload, began)).collect(Collectors.joining(" ")));
        request.setEntity(new ByteArrayEntity(payload.body(), JSON));
        Future<?> deadline = deadlines.schedule(request::cancel, timeout.toMillis(), TimeUnit.MILLISECONDS);
        Reply reply = null;
        try (ClassicHttpResponse response = http.executeOpen(null, request, null)) {
            String answer = readBeginning(request, response);
            Header retryAfter = response.getFirstHeader("Retry-After");
            reply = new Reply(
                    new Attempt(began, millisSince(began), response.getCode(), answer, null),
                    retryAfter == null ? null : retryAfter.getValue());
            return reply;
        } catch (IOException | RuntimeException e) {
            // Closing an answer that was cut off fails too.
            return reply != null
                    ? reply
                    : new Reply(new Attempt(began, millisSince(began), null, null, error(e, request)), null);
        } finally {
            deadline.cancel(false);
        }
    }

    /** The status is the receiver's word, whatever becomes of the body. */
    private static String readBeginning(HttpPost request, ClassicHttpResponse response) {
        try {
            byte[] bytes = response.getEntity() == null
                    ? new byte[0]
                    : response.getEntity().getContent().readNBytes(MAX_ANSWER_BYTES);
            if (bytes.length == MAX_ANSWER_BYTES) {
                request.cancel();
            }
            return new String(bytes, UTF_8);
        } catch (IOException e) {
            return "";
        }
    }

    /** A kind and not the exception's text, which could tell a user about the operator's network. */
    private static String error(Exception failure, HttpPost request) {
        if (failure instanceof UnknownHostException) {
            return failure instanceof AddressNotAllowedException ? "addressNotAllowed" : "unknownHost";
        }
        if (request.isCancelled() || failure instanceof InterruptedIOException) {
            return "timeout";
        }
        return failure instanceof SSLException ? "tls" : "connection";
    }

    private static String sign(String secret, Payload payload, Instant time) {
        try {
            return new com.standardwebhooks.Webhook(secret)
                    .sign(payload.id(), time.getEpochSecond(), new String(payload.body(), UTF_8));
        } catch (Exception e) {
            throw new IllegalStateException("Could not sign a delivery", e);
        }
    }

    private long millisSince(Instant time) {
        return clock.millis() - time.toEpochMilli();
    }

    @Override
    public void close() {
        deadlines.shutdownNow();
        http.close(CloseMode.IMMEDIATE);
    }
}
