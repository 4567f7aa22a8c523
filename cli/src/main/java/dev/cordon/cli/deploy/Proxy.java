package dev.cordon.cli.deploy;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The folder of nginx: its configuration around {@code routes.conf}, and its certificates. */
final class Proxy {
  private Proxy() {}

  static void write(Shape shape, Draft draft, Authority authority, Instant now) throws IOException {
    int port = shape.target() == Shape.Target.systemd ? shape.publicPort().orElse(443) : 8443;
    List<String> hosts = new ArrayList<>(List.of(shape.host()));
    StringBuilder upstreams = new StringBuilder();
    StringBuilder more = new StringBuilder();
    for (String service : Shape.SERVICES) {
      upstreams.append(upstream(shape, service, service, shape.port(service)));
    }
    if (shape.find("previews").isPresent()) {
      hosts.add("*." + shape.get("previews"));
      upstreams.append(upstream(shape, "previews", "gateway", shape.previewPort()));
      more.append(Draft.template("previews.conf", "port", port, "domain", shape.get("previews")));
    }
    if (shape.target() == Shape.Target.compose) {
      more.append(Draft.template("inner.conf"));
      draft.put("proxy/inner.pem", authority.issue(List.of("proxy"), now));
    }
    draft.put("proxy/tls.pem", authority.issue(hosts, now));
    draft.put(
        "proxy/nginx.conf",
        Draft.template("nginx.conf", "upstreams", upstreams, "port", port, "more", more));
  }

  private static String upstream(Shape shape, String name, String service, int port) {
    String servers =
        switch (shape.target()) {
          // The name is each replica's, and a container that is made again has a new address.
          case compose -> "zone %s 64k; server %s:%d resolve;".formatted(name, service, port);
          // One address stands for all replicas. It is listed twice to allow a second try.
          case kubernetes ->
              "server %s:%d max_fails=0; ".formatted(service, port).repeat(2).strip();
          case systemd -> "server 127.0.0.1:%d;".formatted(port);
        };
    return "    upstream %s { %s }\n".formatted(name, servers);
  }
}
