package io.linkshard.create.platform.web;

import io.linkshard.common.net.TrustedProxies;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.converter.HttpMessageConverters;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

@Configuration(proxyBeanMethods = false)
class WebConfiguration implements WebMvcConfigurer {

    @ConfigurationProperties("link")
    record ProxySettings(
            @DefaultValue List<String> trustedProxies,
            @DefaultValue(TrustedProxies.DEFAULT_HEADER) String clientAddressHeader) {}

    @Bean
    TrustedProxies trustedProxies(ProxySettings settings) {
        return new TrustedProxies(settings.trustedProxies(), settings.clientAddressHeader());
    }

    /** ShardingSphere brings Jackson's XML and YAML along, and browsers ask for XML ahead of anything else. */
    @Override
    public void configureMessageConverters(HttpMessageConverters.ServerBuilder builder) {
        builder.configureMessageConvertersList(converters -> converters.removeIf(converter -> {
            String name = converter.getClass().getSimpleName();
            return name.contains("Xml") || name.contains("Yaml");
        }));
    }
}
