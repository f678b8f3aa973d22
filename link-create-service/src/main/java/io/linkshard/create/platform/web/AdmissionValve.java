package io.linkshard.create.platform.web;

import io.linkshard.common.internal.InternalApi;
import io.linkshard.common.internal.InternalSecret;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.ReservedConnections;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Problems;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;

/**
 * Limits the public requests in progress to fewer than there are threads. The other threads, and a few MySQL
 * connections, are thereby kept for redirect nodes, which are known by their secret.
 */
final class AdmissionValve extends ValveBase {
    private final Semaphore publicRequests;
    private final MemoryBudget memory;
    private final InternalSecret secret;
    private final MeterRegistry meters;

    AdmissionValve(HttpSettings settings, MemoryBudget memory, InternalSecret secret, MeterRegistry meters) {
        super(true);
        publicRequests = new Semaphore(settings.maxRequests());
        this.memory = memory;
        this.secret = secret;
        this.meters = meters;
    }

    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
        if (request.getRequestURI().startsWith("/internal/")
                && secret.accepts(request.getHeader(InternalApi.SECRET_HEADER))) {
            ReservedConnections.allow(true);
            try {
                serve(request, response);
            } finally {
                ReservedConnections.allow(false);
            }
        } else if (publicRequests.tryAcquire()) {
            try (MemoryBudget.Lease lease = memory.newLease()) {
                lease.attachTo(request);
                serve(request, response);
            } finally {
                publicRequests.release();
            }
        } else {
            meters.counter("link.http.refused", "limit", "requests").increment();
            RequestIdFilter.identify(request, response);
            Problems.send(response, ApiException.busy());
        }
    }

    private void serve(Request request, Response response) throws IOException, ServletException {
        getNext().invoke(request, response);
        // When a read times out, Tomcat takes the response away from the application, to show its own error page.
        if (response.getStatus() == ErrorType.REQUEST_TIMEOUT.status()
                && !response.getCoyoteResponse().isCommitted()) {
            request.removeAttribute(RequestDispatcher.ERROR_EXCEPTION);
            response.setErrorReported();
            response.setSuspended(false);
            response.setAppCommitted(false);
            response.resetBuffer(true);
            Problems.send(response, new ApiException(ErrorType.REQUEST_TIMEOUT, Message.of("web.body-too-slow")));
        }
    }
}
