package io.linkshard.deploy;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import tools.jackson.databind.JsonNode;

/** A rendered Kustomize overlay or Helm chart, read the way a kubelet and an ingress controller would read it. */
record Manifests(List<JsonNode> objects) {
    static Manifests of(Path overlay) {
        return new Manifests(Sources.yaml(Sources.run("kubectl", "kustomize", overlay.toString())));
    }

    List<JsonNode> all(String kind) {
        return objects.stream()
                .filter(object -> object.path("kind").asString().equals(kind))
                .toList();
    }

    JsonNode get(String kind, String name) {
        return all(kind).stream()
                .filter(object -> name(object).equals(name))
                .findFirst()
                .orElseThrow(() -> new NoSuchElementException("No " + kind + " is named " + name));
    }

    static String name(JsonNode object) {
        return object.at("/metadata/name").asString();
    }

    static JsonNode container(JsonNode workload) {
        return workload.at("/spec/template/spec/containers/0");
    }

    /** The number of a container's named port. */
    static int port(JsonNode container, JsonNode name) {
        return container
                .path("ports")
                .valueStream()
                .filter(port -> port.path("name").equals(name))
                .findFirst()
                .orElseThrow(() -> new NoSuchElementException("The container has no port " + name))
                .path("containerPort")
                .asInt();
    }

    /** The one Deployment or StatefulSet whose pods a Service selects. */
    JsonNode workloadBehind(JsonNode service) {
        List<JsonNode> selected = objects.stream()
                .filter(object -> service.at("/spec/selector")
                        .propertyStream()
                        .allMatch(label -> label.getValue()
                                .equals(object.at("/spec/template/metadata/labels")
                                        .path(label.getKey()))))
                .toList();
        if (selected.size() != 1) {
            throw new AssertionError("The Service " + name(service) + " selects " + selected.size() + " workloads");
        }
        return selected.get(0);
    }

    /** The Service to which the Ingress sends a request: that of the longest path, with prefixes matched as strings. */
    String route(String host, String path) {
        JsonNode best = null;
        for (JsonNode rule : get("Ingress", "linkshard").at("/spec/rules")) {
            for (JsonNode route : rule.at("/http/paths")) {
                String prefix = route.path("path").asString();
                if (rule.path("host").asString().equals(host)
                        && (route.path("pathType").asString().equals("Exact")
                                ? path.equals(prefix)
                                : path.startsWith(prefix))
                        && (best == null
                                || prefix.length()
                                        > best.path("path").asString().length())) {
                    best = route;
                }
            }
        }
        if (best == null) {
            throw new AssertionError("The Ingress has no route for " + host + path);
        }
        return best.at("/backend/service/name").asString();
    }

    /** A container's environment, given the operator's Secret. A required key that is missing throws. */
    Map<String, String> environment(JsonNode container, Map<String, String> secret) {
        Map<String, String> environment = new HashMap<>();
        for (JsonNode source : container.path("envFrom")) {
            environment.putAll(source.has("secretRef") ? secret : configMap(source.path("configMapRef")));
        }
        for (JsonNode variable : container.path("env")) {
            String name = variable.path("name").asString();
            JsonNode from = variable.path("valueFrom");
            if (from.isMissingNode()) {
                environment.put(name, variable.path("value").asString());
                continue;
            }
            JsonNode reference = from.valueStream().findFirst().orElseThrow();
            String key = reference.path("key").asString();
            String value = (from.has("secretKeyRef") ? secret : configMap(reference)).get(key);
            if (value != null) {
                environment.put(name, value);
            } else if (!reference.path("optional").asBoolean(false)) {
                throw new NoSuchElementException("The required key " + key + " is missing");
            }
        }
        return environment;
    }

    private Map<String, String> configMap(JsonNode reference) {
        Map<String, String> data = new HashMap<>();
        get("ConfigMap", reference.path("name").asString())
                .path("data")
                .forEachEntry((key, value) -> data.put(key, value.asString()));
        return data;
    }
}
