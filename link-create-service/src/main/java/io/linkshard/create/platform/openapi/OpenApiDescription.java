package io.linkshard.create.platform.openapi;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.swagger.v3.oas.annotations.OpenAPIDefinition;
import io.swagger.v3.oas.annotations.enums.SecuritySchemeIn;
import io.swagger.v3.oas.annotations.enums.SecuritySchemeType;
import io.swagger.v3.oas.annotations.info.Info;
import io.swagger.v3.oas.annotations.security.SecurityRequirement;
import io.swagger.v3.oas.annotations.security.SecurityScheme;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Locale;
import org.springdoc.core.customizers.SpringDocCustomizers;
import org.springdoc.core.properties.SpringDocConfigProperties;
import org.springdoc.core.providers.SpringDocProviders;
import org.springdoc.core.service.AbstractRequestService;
import org.springdoc.core.service.GenericResponseService;
import org.springdoc.core.service.OpenAPIService;
import org.springdoc.core.service.OperationService;
import org.springdoc.webmvc.api.OpenApiResource;
import org.springframework.beans.factory.ObjectFactory;
import org.springframework.context.annotation.DependsOn;
import org.springframework.context.annotation.Lazy;
import org.springframework.stereotype.Component;

/** The description that springdoc makes from the controllers and their records. */
@Lazy
@Component
@DependsOn("modelConverterRegistrar")
@OpenAPIDefinition(
        info =
                @Info(
                        title = "Linkshard",
                        version = "1",
                        description = "A key belongs to one workspace. Times are ISO 8601, with any offset going in and"
                                + " UTC coming out. PATCH takes a JSON merge patch, in which null clears a field."
                                + " An unknown field is an error."),
        security = {@SecurityRequirement(name = "bearer"), @SecurityRequirement(name = "header")},
        tags = {
            @Tag(name = "links"),
            @Tag(name = "bulk-edits"),
            @Tag(name = "groups"),
            @Tag(name = "imports"),
            @Tag(name = "exports"),
            @Tag(name = "stats"),
            @Tag(name = "workspace"),
            @Tag(name = "account"),
            @Tag(name = "administration")
        })
@SecurityScheme(name = "bearer", type = SecuritySchemeType.HTTP, scheme = "bearer")
@SecurityScheme(
        name = "header",
        type = SecuritySchemeType.APIKEY,
        in = SecuritySchemeIn.HEADER,
        paramName = "X-Api-Key")
class OpenApiDescription extends OpenApiResource {
    OpenApiDescription(
            ObjectFactory<OpenAPIService> openApi,
            AbstractRequestService requests,
            GenericResponseService responses,
            OperationService operations,
            SpringDocConfigProperties properties,
            SpringDocProviders providers,
            SpringDocCustomizers customizers) {
        super(openApi, requests, responses, operations, properties, providers, customizers);
    }

    byte[] json() throws JsonProcessingException {
        return writeJsonValue(getOpenApi(Locale.ENGLISH).servers(null));
    }

    /** With no server named, a client calls the one that it got the description from. */
    @Override
    protected String getServerUrl(HttpServletRequest request, String apiDocsUrl) {
        return "/";
    }
}
