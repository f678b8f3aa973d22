package io.linkshard.create.shortdomain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.common.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class AppLinkFilesTest {
    private static final String ANDROID = """
            [{"relation":["delegate_permission/common.handle_all_urls"],"target":{"namespace":"android_app",\
            "package_name":"com.example.app","sha256_cert_fingerprints":["%s"]}}]""".formatted("0F:".repeat(31) + "0F");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"applinks\":{\"details\":[{\"appIDs\":[\"ABCDE12345.com.example\"],\"components\":[{\"/\":\"*\"}]}]}}",
                "{\"applinks\":{\"apps\":[],\"details\":[{\"appID\":\"ABCDE12345.com.example\",\"paths\":[\"*\"]}]}}",
                "{\"webcredentials\":{\"apps\":[\"ABCDE12345.com.example\"]},\"later\":1}"
            })
    void applesFileIsKeptAsItWasGiven(String file) {
        assertThat(AppLinkFiles.apple(json(file))).isEqualTo(file);
        assertThat(AppLinkFiles.apple(Json.MAPPER.stringNode(file))).isEqualTo(file);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        []                                             | needs applinks in
        {"applinks": {}}                               | needs applinks.details in
        {"applinks": {"details": [{"appIDs": ["x"]}]}} | needs applinks.details[0].appIDs in
        {"appclips": {"apps": []}}                     | needs appclips.apps in
        "{oops"                                        | must be JSON
        """)
    void aSlipInApplesFileIsNamed(String file, String message) {
        assertThatThrownBy(() -> AppLinkFiles.apple(json(file))).hasMessageStartingWith(message);
    }

    @Test
    void aSlipInGooglesFileIsNamed() {
        assertThat(AppLinkFiles.android(json(ANDROID))).isEqualTo(ANDROID);
        assertThatThrownBy(() -> AppLinkFiles.android(json(ANDROID).get(0))).hasMessageStartingWith("needs [0] in");
        assertThatThrownBy(() -> AppLinkFiles.android(json(ANDROID.replaceFirst("0F:", ""))))
                .hasMessageStartingWith("needs [0].target.sha256_cert_fingerprints");
    }

    private static JsonNode json(String text) {
        return Json.MAPPER.readTree(text);
    }
}
