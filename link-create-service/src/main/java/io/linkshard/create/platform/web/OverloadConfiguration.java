package io.linkshard.create.platform.web;

import io.linkshard.common.internal.InternalSecret;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Problems;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Locale;
import org.springframework.boot.tomcat.autoconfigure.TomcatServerProperties;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.http.MediaType;

/** Bounds what clients can hold of the public port: connections, threads and memory. */
@Configuration(proxyBeanMethods = false)
class OverloadConfiguration {
    /** The bytes, their decoded copy, and the strings made of them. */
    private static final int HEAP_PER_FORM_BYTE = 4;

    private static final int AFTER_SPRING_SECURITY = 0;

    @Bean
    WebServerFactoryCustomizer<TomcatServletWebServerFactory> overloadLimits(
            HttpSettings settings, SlowClients slowClients, InternalSecret secret, MeterRegistry meters) {
        MemoryBudget memory = new MemoryBudget(Runtime.getRuntime().maxMemory() / 3, meters);
        return factory -> {
            factory.setProtocol(TimedHttpProtocol.class.getName());
            factory.addContextValves(new AdmissionValve(settings, memory, secret, meters));
            factory.addConnectorCustomizers(connector -> {
                var protocol = (TimedHttpProtocol) connector.getProtocolHandler();
                protocol.reportTo(slowClients);
                protocol.setMaxThreads(settings.threads());
                protocol.setMaxConnections(slowClients.maxConnections());
            });
        };
    }

    /** By now the caller's workspace is known, and no form has been read. */
    @Bean
    FilterRegistrationBean<Filter> apiFormMemory(TomcatServerProperties tomcat) {
        return formMemory(tomcat, AFTER_SPRING_SECURITY, "/api/*", "/create");
    }

    /** The console reads a form for its CSRF token, before it knows who sent it. */
    @Bean
    FilterRegistrationBean<Filter> consoleFormMemory(TomcatServerProperties tomcat) {
        return formMemory(tomcat, Ordered.HIGHEST_PRECEDENCE + 1, "/console/*");
    }

    /** Tomcat allocates a form's whole declared length before the first byte arrives, unless that is past its limit. */
    private static FilterRegistrationBean<Filter> formMemory(
            TomcatServerProperties tomcat, int order, String... paths) {
        long limit = tomcat.getMaxHttpFormPostSize().toBytes();
        var registration = new FilterRegistrationBean<Filter>((request, response, chain) -> {
            String type = String.valueOf(request.getContentType()).strip().toLowerCase(Locale.ROOT);
            long length = request.getContentLengthLong();
            if (type.startsWith(MediaType.APPLICATION_FORM_URLENCODED_VALUE) && length <= limit) {
                boolean chunked = ((HttpServletRequest) request).getHeader("Transfer-Encoding") != null;
                try {
                    MemoryBudget.Lease.of(request)
                            .reserve(HEAP_PER_FORM_BYTE * (chunked ? limit : Math.max(0, length)));
                } catch (ApiException e) {
                    Problems.send((HttpServletResponse) response, e);
                    return;
                }
            }
            chain.doFilter(request, response);
        });
        registration.addUrlPatterns(paths);
        registration.setOrder(order);
        return registration;
    }
}
