package io.linkshard.bench;

import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.Ports;
import io.linkshard.local.process.Programs;
import io.linkshard.local.process.StackDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The baseline: one nginx process that redirects from a static map and writes a buffered access log. */
final class Nginx extends ManagedProcess {
    private final Map<String, String> links;

    Nginx(StackDirectory stack, Map<String, String> links) {
        super("nginx", stack, Ports.free());
        this.links = links;
    }

    String url() {
        return "http://" + Ports.LOOPBACK + ":" + port();
    }

    @Override
    protected List<String> prepare() throws IOException {
        String map = links.entrySet().stream()
                .map(link -> "/" + link.getKey() + " \"" + link.getValue() + "\";")
                .collect(Collectors.joining("\n"));
        Files.writeString(
                directory().resolve("nginx.conf"), """
                daemon off;
                master_process off;
                pid nginx.pid;
                error_log stderr;
                events { worker_connections 1024; }
                http {
                  client_body_temp_path temp;
                  proxy_temp_path temp;
                  fastcgi_temp_path temp;
                  uwsgi_temp_path temp;
                  scgi_temp_path temp;
                  access_log access.log combined buffer=64k flush=1s;
                  keepalive_requests 1000000000;
                  map_hash_max_size %d;
                  map_hash_bucket_size 128;
                  map $uri $destination {
                %s
                  }
                  server {
                    listen %s:%d;
                    add_header Cache-Control no-store;
                    location / {
                      if ($destination) { return 302 $destination; }
                      return 404;
                    }
                  }
                }
                """.formatted(links.size() * 8, map, Ports.LOOPBACK, port()));
        return List.of(Programs.require("nginx").toString(), "-p", directory() + "/", "-c", "nginx.conf");
    }

    @Override
    public boolean isReady() {
        return Ports.accepts(port());
    }
}
