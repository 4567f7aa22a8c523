package dev.cordon.executor.egress;

import dev.cordon.executor.proxy.Destination;
import dev.cordon.executor.proxy.Dialer;
import dev.cordon.executor.proxy.FixedRoute;
import dev.cordon.executor.proxy.Reach;
import dev.cordon.executor.proxy.Stage;
import dev.cordon.executor.sandbox.Sandbox;
import dev.cordon.executor.secrets.Broker;
import dev.cordon.platform.network.Target;
import dev.cordon.platform.secret.Masker;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** The way from an agent's program to its model. The key is put in on the node. */
public final class ModelRoute {
  private final URI url;
  private final String secret;
  private final String key;
  private final Supplier<Dialer> dialers;
  private final InstantSource clock;

  ModelRoute(URI url, String secret, String key, Supplier<Dialer> dialers, InstantSource clock) {
    this.url = url;
    this.secret = secret;
    this.key = key;
    this.dialers = dialers;
    this.clock = clock;
  }

  /** A port that leads to the model, and what stands for the key there. */
  public record Open(String placeholder, Closeable port, Dialer dialer) implements Closeable {
    @Override
    public void close() throws IOException {
      try (dialer) {
        port.close();
      }
    }
  }

  /** Listens in the sandbox. Each request goes through the gate made for the placeholder. */
  public Open open(Sandbox sandbox, int port, Egress egress, Function<String, Stage> gate)
      throws IOException {
    Masker masker = Masker.of(Map.of(key, secret));
    Broker broker = new Broker(Map.of(secret, key), masker, egress.traffic()::add);
    Target target = Target.of(url);
    String placeholder = broker.issue(secret, List.of(target.host())).orElseThrow();
    boolean secure = "https".equals(url.getScheme());
    Dialer dialer = dialers.get();
    FixedRoute route =
        new FixedRoute(
            new Destination(target, secure, target, secure ? Reach.PRIVATE : Reach.ANY),
            "agent.model",
            "model",
            dialer,
            List.of(gate.apply(placeholder), broker),
            egress.masker(),
            egress,
            clock);
    return new Open(
        placeholder,
        sandbox.listen(port, connection -> egress.serve(connection, route::serve)),
        dialer);
  }
}
