package dev.cordon.system.cluster;

import static java.util.stream.Collectors.joining;

import dev.cordon.system.harness.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The reverse proxy, with the routes of {@code deploy/}. It also puts TLS in front of the registry
 * and S3.
 */
final class Nginx implements AutoCloseable {
  private final int api = Port.free();
  private final int registry = Port.free();
  private final int s3 = Port.free();
  private Daemon daemon;

  String url() {
    return "https://127.0.0.1:" + api;
  }

  String registryUrl() {
    return "https://127.0.0.1:" + registry;
  }

  String s3Url() {
    return "https://127.0.0.1:" + s3;
  }

  void start(Path folder, Map<String, List<Integer>> replicas, String plainRegistry, String plainS3)
      throws IOException {
    // No replica is ever set aside, so requests keep meeting the dead ones.
    String upstreams =
        replicas.entrySet().stream()
            .map(
                service ->
                    service.getValue().stream()
                        .map(port -> "server 127.0.0.1:" + port + " max_fails=0;")
                        .collect(joining(" ", "upstream " + service.getKey() + " { ", " }")))
            .collect(joining("\n"));
    Path config =
        Files.writeString(
            folder.resolve("test.conf"),
            """
            daemon off;
            user root; # Ignored for anyone else. Not every system has the default group.
            master_process off;
            pid nginx.pid;
            events { worker_connections 1024; }
            http {
              client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
              uwsgi_temp_path uwsgi; scgi_temp_path scgi;
              access_log off;
              ssl_certificate tls.pem;
              ssl_certificate_key tls.pem;
              %s
              server { listen 127.0.0.1:%d ssl; include %s; }
              server { listen 127.0.0.1:%d ssl; location / { proxy_pass %s; } }
              server {
                listen 127.0.0.1:%d ssl;
                client_max_body_size 0;
                location / { proxy_http_version 1.1; proxy_set_header Host $http_host; proxy_pass %s; }
              }
            }
            """
                .formatted(
                    upstreams,
                    api,
                    Checkout.ROOT.resolve("deploy/proxy/routes.conf"),
                    registry,
                    plainRegistry,
                    s3,
                    plainS3));
    List<String> command =
        List.of(Tool.named("nginx"), "-e", "stderr", "-p", folder + "/", "-c", config.toString());
    daemon = new Daemon("nginx", command, Map.of(), () -> Port.isOpen(api));
    daemon.await();
  }

  @Override
  public void close() {
    if (daemon != null) {
      daemon.close();
    }
  }
}
