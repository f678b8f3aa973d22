package io.linkshard.deploy;

import io.linkshard.system.Http;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The Helm chart, rendered with its example values. */
final class Chart {
    static final String FOLDER = Sources.path("deploy/helm/linkshard").toString();
    static final String EXAMPLE = FOLDER + "/example-values.yaml";

    private Chart() {}

    static String render(String moreValues) {
        return Sources.run(
                "helm", "template", "--kube-version=1.34.0", FOLDER, "--values=" + EXAMPLE, "--set=" + moreValues);
    }

    /**
     * Objects by kind and name, without the three things that Helm and Kustomize each do in their own way: the namespace, rolling
     * the pods when a setting changes, and insisting on trusted proxies.
     */
    static Map<String, JsonNode> comparable(Manifests manifests) {
        Map<String, JsonNode> objects = new TreeMap<>();
        for (JsonNode original : manifests.objects()) {
            JsonNode object =
                    Http.JSON.readTree(original.toString().replaceAll("\"settings-[a-z0-9]{10}\"", "\"settings\""));
            ((ObjectNode) object.path("metadata")).remove("namespace");
            if (object.at("/spec/template/metadata") instanceof ObjectNode pod) {
                pod.remove("annotations");
                Manifests.container(object)
                        .withArray("env")
                        .removeIf(variable -> variable.path("name").asString().equals("LINK_TRUSTED_PROXIES"));
            }
            if (object.path("data") instanceof ObjectNode settings) {
                settings.remove("LINK_TRUSTED_PROXIES");
            }
            objects.put(object.path("kind").asString() + "/" + Manifests.name(object), object);
        }
        objects.remove("Namespace/linkshard");
        return objects;
    }
}
