package dev.cordon.review.page.run;

import dev.cordon.platform.log.Outputs;
import dev.cordon.review.page.text.Paged;
import dev.cordon.review.page.text.Query;
import dev.cordon.review.page.text.Window;
import dev.cordon.schemas.avro.ConnectionRecord;
import dev.cordon.schemas.avro.SecretUse;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What went through a run's proxy: a total for each host, and one page of the connections. */
public record Network(
    List<Host> hosts, Paged<ConnectionRecord> connections, List<SecretUse> secrets) {
  /** The most hosts, and uses of secrets, that are summed up. The connections list them all. */
  public static final int MOST = 200;

  /** All connections to one host. */
  public record Host(String name, long allowed, long refused, long sent, long received) {
    Host plus(Host other) {
      return new Host(
          name,
          allowed + other.allowed,
          refused + other.refused,
          sent + other.sent,
          received + other.received);
    }
  }

  public static Network of(Run run, Outputs outputs, Query query) throws IOException {
    Map<String, Host> hosts = new TreeMap<>();
    Set<SecretUse> secrets = new LinkedHashSet<>();
    Window<ConnectionRecord> window = new Window<>(query.page(), 100);
    outputs.forEachTraffic(
        run.id(),
        (chunk, value) -> {
          chunk.getSecrets().stream().takeWhile(it -> secrets.size() < MOST).forEach(secrets::add);
          for (ConnectionRecord each : chunk.getConnections()) {
            String name = each.getHost();
            int allowed = each.getAllowed() ? 1 : 0;
            if (hosts.size() < MOST || hosts.containsKey(name)) {
              hosts.merge(
                  name,
                  new Host(name, allowed, 1 - allowed, each.getSent(), each.getReceived()),
                  Host::plus);
            }
            if (query.is("host", "") || query.is("host", name)) {
              window.add(each);
            }
          }
        });
    return new Network(List.copyOf(hosts.values()), window.page(), List.copyOf(secrets));
  }
}
