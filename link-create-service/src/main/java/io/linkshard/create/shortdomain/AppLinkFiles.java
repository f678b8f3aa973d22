package io.linkshard.create.shortdomain;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.Json;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Checks the files by which a domain's links open an app. A phone that meets a wrong one says nothing and opens the
 * browser, so a slip is best found here. Keys that are not checked pass, since both formats grow.
 */
final class AppLinkFiles {

    /** The most that Apple reads. */
    private static final int MAX_KIB = 128;

    private static final String APP_ID = "[A-Za-z0-9]+\\.[\\w.*-]+";
    private static final String APP_ID_EXAMPLE = "\"ABCDE12345.com.example.app\"";

    private AppLinkFiles() {}

    /** Returns the text to serve as {@code apple-app-site-association}. */
    static String apple(JsonNode given) {
        JsonNode file = parsed(given);
        require(
                Stream.of("applinks", "webcredentials", "appclips", "activitycontinuation")
                        .anyMatch(file::has),
                "applinks",
                "{\"details\": […]}");
        if (file.has("applinks")) {
            JsonNode details = file.path("applinks").path("details");
            require(details.isArray(), "applinks.details", "[{\"appIDs\": […], \"components\": […]}]");
            for (int i = 0; i < details.size(); i++) {
                JsonNode app = details.get(i);
                String path = "applinks.details[" + i + "]";
                if (app.has("appID")) {
                    require(matches(app.path("appID"), APP_ID), path + ".appID", APP_ID_EXAMPLE);
                } else {
                    requireEach(app.path("appIDs"), APP_ID, path + ".appIDs", APP_ID_EXAMPLE);
                }
                require(!app.has("paths") || app.path("paths").isArray(), path + ".paths", "[\"*\"]");
                require(
                        !app.has("components") || app.path("components").isArray(),
                        path + ".components",
                        "[{\"/\": \"*\"}]");
            }
        }
        Stream.of("webcredentials", "appclips", "activitycontinuation")
                .filter(file::has)
                .forEach(service ->
                        requireEach(file.path(service).path("apps"), APP_ID, service + ".apps", APP_ID_EXAMPLE));
        return text(file);
    }

    /** Returns the text to serve as {@code assetlinks.json}. */
    static String android(JsonNode given) {
        JsonNode file = parsed(given);
        require(file.isArray() && !file.isEmpty(), "[0]", "{\"relation\": […], \"target\": {…}}");
        for (int i = 0; i < file.size(); i++) {
            if (!matches(file.get(i).path("include"), "https://.+")) {
                checkStatement(file.get(i), "[" + i + "]");
            }
        }
        return text(file);
    }

    private static void checkStatement(JsonNode statement, String path) {
        requireEach(
                statement.path("relation"),
                "[\\w.]+/[\\w.]+",
                path + ".relation",
                "\"delegate_permission/common.handle_all_urls\"");
        JsonNode target = statement.path("target");
        if (matches(target.path("namespace"), "web")) {
            require(matches(target.path("site"), "https?://.+"), path + ".target.site", "\"https://example.com\"");
            return;
        }
        require(matches(target.path("namespace"), "android_app"), path + ".target.namespace", "\"android_app\"");
        require(
                matches(target.path("package_name"), "\\w+\\.[\\w.]+"),
                path + ".target.package_name",
                "\"com.example.app\"");
        requireEach(
                target.path("sha256_cert_fingerprints"),
                "\\p{XDigit}{2}(:\\p{XDigit}{2}){31}",
                path + ".target.sha256_cert_fingerprints",
                "\"" + "AB:".repeat(31) + "AB\"");
    }

    /** A form sends the file's text. */
    private static JsonNode parsed(JsonNode given) {
        try {
            return given.isString() ? Json.MAPPER.readTree(given.stringValue()) : given;
        } catch (JacksonException e) {
            throw new InvalidValueException(Message.of("domain.file-not-json"), e);
        }
    }

    private static String text(JsonNode file) {
        String text = file.toString();
        if (text.getBytes(UTF_8).length > MAX_KIB << 10) {
            throw new InvalidValueException(Message.of("domain.file-too-large", MAX_KIB));
        }
        return text;
    }

    private static void requireEach(JsonNode list, String pattern, String path, String example) {
        require(
                list.isArray() && !list.isEmpty() && list.valueStream().allMatch(item -> matches(item, pattern)),
                path,
                "[" + example + "]");
    }

    private static boolean matches(JsonNode value, String pattern) {
        return value.isString() && value.stringValue().matches(pattern);
    }

    private static void require(boolean holds, String path, String example) {
        if (!holds) {
            throw new InvalidValueException(Message.of("domain.file-part", path, example));
        }
    }
}
