package io.linkshard.redirect.page;

import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param dir holds the operator's own pages */
@ConfigurationProperties("link.pages")
record PageSettings(@DefaultValue("") String dir) {
    PageSettings {
        if (!dir.isEmpty() && !Files.isDirectory(Path.of(dir))) {
            throw new IllegalArgumentException("link.pages.dir: " + dir + " is no directory");
        }
    }
}
