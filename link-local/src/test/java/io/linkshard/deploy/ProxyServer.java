package io.linkshard.deploy;

import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.Ports;
import io.linkshard.local.process.Programs;
import io.linkshard.system.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** nginx, Caddy or Traefik on its file from deploy/proxy. Only ports, paths and the source of certificates are swapped. */
final class ProxyServer extends ManagedProcess {
    static final String HOST = "go.example.com";

    private final TestStack stack;
    private final int plainPort = Ports.free();

    ProxyServer(String program, TestStack stack) {
        super(program, stack.directory(), Ports.free());
        this.stack = stack;
    }

    /** A curl that reaches every host at this proxy, and trusts only its certificates. */
    List<String> curl(String... arguments) {
        Path authority =
                directory().resolve(name().equals("caddy") ? "caddy/pki/authorities/local/root.crt" : "fullchain.pem");
        List<String> command = new ArrayList<>(List.of(
                Programs.require("curl").toString(),
                "--disable",
                "--silent",
                "--show-error",
                "--include",
                "--max-time",
                "60",
                "--noproxy",
                "*",
                "--cacert",
                authority.toString(),
                "--connect-to",
                ":443:127.0.0.1:" + port(),
                "--connect-to",
                ":80:127.0.0.1:" + plainPort));
        command.addAll(List.of(arguments));
        return command;
    }

    @Override
    public boolean isReady() {
        try {
            return Programs.run(curl("https://" + HOST + "/.well-known/health")).matches("(?s)HTTP/\\S+ 200.*");
        } catch (RuntimeException notYet) {
            return false;
        }
    }

    @Override
    protected List<String> prepare() throws IOException {
        String program = Programs.require(name()).toString();
        String here = directory().toString();
        if (name().equals("caddy")) {
            String local =
                    "{\nadmin off\nlocal_certs\nskip_install_trust\ndefault_bind 127.0.0.1\nhttp_port %d\nhttps_port %d\n"
                            .formatted(plainPort, port());
            copy("Caddyfile", "\n{\n", "\n" + local);
            return List.of(
                    "env",
                    "XDG_DATA_HOME=" + here,
                    "XDG_CONFIG_HOME=" + here,
                    program,
                    "run",
                    "--config=" + here + "/Caddyfile");
        }
        Programs.run(List.of(
                "openssl",
                "req",
                "-x509",
                "-newkey",
                "rsa:2048",
                "-nodes",
                "-subj",
                "/CN=" + HOST,
                "-addext",
                "subjectAltName=DNS:" + HOST,
                "-keyout",
                here + "/privkey.pem",
                "-out",
                here + "/fullchain.pem"));
        if (name().equals("traefik")) {
            copy(
                    "traefik.yml",
                    "\":80\"",
                    "127.0.0.1:" + plainPort,
                    "\":443\"",
                    "127.0.0.1:" + port(),
                    "/etc/traefik",
                    here);
            copy("traefik-routes.yml");
            return List.of(program, "--configFile=" + here + "/traefik.yml");
        }
        copy(
                "nginx.conf",
                "listen 80;",
                "listen 127.0.0.1:" + plainPort + ";",
                "listen 443 ",
                "listen 127.0.0.1:" + port() + " ");
        Files.writeString(directory().resolve("main.conf"), """
                daemon off; master_process off; pid nginx.pid; events {}
                http {
                    client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
                    access_log off; include nginx.conf;
                }
                """);
        return List.of(program, "-e", "stderr", "-p", here, "-c", here + "/main.conf");
    }

    /** @param swaps old and new texts in turn */
    private void copy(String file, String... swaps) throws IOException {
        String text = Sources.text("deploy/proxy/" + file)
                .replace("127.0.0.1:8080", "127.0.0.1:" + stack.redirect().port())
                .replace("127.0.0.1:8081", "127.0.0.1:" + stack.create().port())
                .replace("/etc/letsencrypt/live/" + HOST, directory().toString());
        for (int i = 0; i < swaps.length; i += 2) {
            if (!text.contains(swaps[i])) {
                throw new IllegalStateException(file + " no longer has " + swaps[i]);
            }
            text = text.replace(swaps[i], swaps[i + 1]);
        }
        Files.writeString(directory().resolve(file), text);
    }
}
