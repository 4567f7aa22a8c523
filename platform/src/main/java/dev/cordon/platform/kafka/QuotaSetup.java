package dev.cordon.platform.kafka;

import static dev.cordon.platform.kafka.Admins.await;

import dev.cordon.platform.door.Logins;
import dev.cordon.platform.door.Principals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.quota.ClientQuotaFilter;

/** Plans how fast each outsider and each node may write. Past that, the brokers slow them down. */
final class QuotaSetup {
  private static final String RATE = "producer_byte_rate";

  private final Admin admin;
  private final SetupPlan plan;

  QuotaSetup(Admin admin, SetupPlan plan) {
    this.admin = admin;
    this.plan = plan;
  }

  void plan(Principals principals, Set<String> dropped) throws IOException {
    if (principals.rate().isEmpty() && principals.nodeRate().isEmpty()) {
      return; // A hosted Kafka may not even show its quotas.
    }
    Map<String, OptionalLong> wanted = new TreeMap<>();
    dropped.forEach(login -> wanted.put(login, OptionalLong.empty()));
    principals.outsiders().stream()
        .filter(principal -> !principal.topics().isEmpty())
        .forEach(principal -> wanted.put(principals.login(principal.key()), principals.rate()));
    principals
        .nodes()
        .forEach(node -> wanted.put(principals.login(Logins.node(node)), principals.nodeRate()));

    Map<ClientQuotaEntity, Map<String, Double>> found;
    try {
      found = await(admin.describeClientQuotas(ClientQuotaFilter.all()).entities());
    } catch (IOException e) {
      throw refused(e);
    }
    List<String> described = new ArrayList<>();
    List<ClientQuotaAlteration> changes = new ArrayList<>();
    wanted.forEach(
        (login, rate) -> {
          ClientQuotaEntity user = new ClientQuotaEntity(Map.of(ClientQuotaEntity.USER, login));
          Double value = rate.isPresent() ? Double.valueOf((double) rate.getAsLong()) : null;
          if (!Objects.equals(value, found.getOrDefault(user, Map.of()).get(RATE))) {
            changes.add(
                new ClientQuotaAlteration(
                    user, List.of(new ClientQuotaAlteration.Op(RATE, value))));
            described.add(
                rate.isPresent()
                    ? "limit User:%s to writing %d bytes a second"
                        .formatted(login, rate.getAsLong())
                    : "remove the limit on writing of User:" + login);
          }
        });
    plan.add(
        described,
        () -> {
          try {
            await(admin.alterClientQuotas(changes).all());
          } catch (IOException e) {
            throw refused(e);
          }
        });
  }

  private static IOException refused(IOException e) {
    return new IOException(
        e.getMessage()
            + "; if this Kafka has no quotas to set, write 'none' for kafka.rate and kafka.node_rate",
        e);
  }
}
