package io.linkshard.create.console.page;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.MethodParameter;
import org.springframework.http.CacheControl;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.LocaleResolver;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.ViewControllerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.i18n.AcceptHeaderLocaleResolver;
import org.springframework.web.servlet.resource.VersionResourceResolver;
import org.webjars.WebJarVersionLocator;

/** Static files, the page's language, and the parameters that the console's controllers may declare. */
@Configuration(proxyBeanMethods = false)
@InRole(ServiceRole.API)
class PageConfiguration implements WebMvcConfigurer {
    private final boolean cache;

    PageConfiguration(@Value("${spring.thymeleaf.cache:true}") boolean cache) {
        this.cache = cache;
    }

    @Bean
    LocaleResolver localeResolver() {
        return new AcceptHeaderLocaleResolver() {
            @Override
            public Locale resolveLocale(HttpServletRequest request) {
                return request.getAttribute(Ui.ATTRIBUTE) instanceof Ui ui ? ui.locale() : Locale.ENGLISH;
            }
        };
    }

    @Override
    public void addViewControllers(ViewControllerRegistry registry) {
        registry.addRedirectViewController("/", ConsolePaths.HOME);
        registry.addRedirectViewController("/console/", ConsolePaths.HOME);
        registry.addRedirectViewController("/console/settings", "/console/settings/groups");
        registry.addRedirectViewController("/console/admin", "/console/admin/users");
    }

    /** Pages name each file by a hash of its content, so browsers may keep it for good. */
    @Override
    public void addResourceHandlers(ResourceHandlerRegistry registry) {
        WebJarVersionLocator webJars = new WebJarVersionLocator();
        registry.addResourceHandler(ConsolePaths.STATIC + "**")
                .addResourceLocations(
                        "classpath:/console/static/",
                        "classpath:/" + webJars.fullPath("htmx.org", "dist/"),
                        "classpath:/" + webJars.fullPath("uplot", "dist/"),
                        "classpath:/npm/d3-array/dist/",
                        "classpath:/npm/d3-geo/dist/",
                        "classpath:/npm/topojson-client/dist/",
                        "classpath:/npm/world-atlas/")
                .setCacheControl(CacheControl.maxAge(Duration.ofDays(365)).immutable())
                .resourceChain(cache)
                .addResolver(new VersionResourceResolver().addContentVersionStrategy("/**"));
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(new HandlerMethodArgumentResolver() {
            @Override
            public boolean supportsParameter(MethodParameter parameter) {
                return parameter.getParameterType() == Ui.class || parameter.getParameterType() == Submission.class;
            }

            @Override
            public Object resolveArgument(
                    MethodParameter parameter,
                    @Nullable ModelAndViewContainer container,
                    NativeWebRequest webRequest,
                    @Nullable WebDataBinderFactory binders) {
                HttpServletRequest request = requireNonNull(webRequest.getNativeRequest(HttpServletRequest.class));
                return parameter.getParameterType() == Ui.class ? Ui.of(request) : new Submission(request);
            }
        });
    }
}
