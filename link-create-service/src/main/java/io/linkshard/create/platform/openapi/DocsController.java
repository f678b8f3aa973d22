package io.linkshard.create.platform.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import java.io.IOException;
import java.util.Properties;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** The description, made when it is first asked for, and Swagger UI from its WebJar. */
@RestController
@InRole(ServiceRole.API)
class DocsController {
    /** Swagger UI styles its elements inline and has its icons in data URLs. */
    private static final String POLICY =
            "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data: blob:;"
                    + " style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    private final ObjectProvider<OpenApiDescription> description;

    DocsController(ObjectProvider<OpenApiDescription> description) {
        this.description = description;
    }

    @GetMapping("/api/openapi.json")
    ResponseEntity<byte[]> description() throws IOException {
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_JSON)
                .body(description.getObject().json());
    }

    @GetMapping({"/api/docs", "/api/docs/"})
    ResponseEntity<Resource> page() {
        return file("text/html", new ClassPathResource("docs.html", DocsController.class));
    }

    @GetMapping("/api/docs/{name}")
    ResponseEntity<Resource> asset(@PathVariable String name) throws IOException {
        return switch (name) {
            case "start.js" -> file("text/javascript", new ClassPathResource(name, DocsController.class));
            case "swagger-ui-bundle.js" -> file("text/javascript", fromWebJar(name));
            case "swagger-ui.css" -> file("text/css", fromWebJar(name));
            default -> throw ApiException.notFound(Message.of("input.no-such-file"));
        };
    }

    private static Resource fromWebJar(String name) throws IOException {
        Properties jar = PropertiesLoaderUtils.loadProperties(
                new ClassPathResource("META-INF/maven/org.webjars/swagger-ui/pom.properties"));
        return new ClassPathResource(
                "META-INF/resources/webjars/swagger-ui/" + jar.getProperty("version") + "/" + name);
    }

    private static ResponseEntity<Resource> file(String type, Resource content) {
        return ResponseEntity.ok()
                .contentType(new MediaType(MediaType.parseMediaType(type), UTF_8))
                .header("Content-Security-Policy", POLICY)
                .body(content);
    }
}
