package io.linkshard.create.analytics.ingest;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param database the path of an MMDB file, empty for the bundled one, or {@code none} */
@ConfigurationProperties("link.geo")
record GeoSettings(@DefaultValue("") String database) {}
