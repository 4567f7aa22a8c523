package dev.cordon.executor.proxy;

import dev.cordon.executor.wire.Authority;
import dev.cordon.executor.wire.Splice;
import dev.cordon.executor.wire.StreamSocket;
import dev.cordon.platform.network.Target;
import dev.cordon.platform.secret.Masker;
import dev.cordon.schemas.avro.ConnectionRecord;
import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/**
 * One sandbox's proxy.
 *
 * @param authority absent when no rule could let anything out
 * @param stages what each request goes through, outermost first
 */
public record Proxy(
    Gatekeeper gatekeeper,
    Dialer dialer,
    Optional<Authority> authority,
    Places places,
    List<Stage> stages,
    Masker masker,
    Witness witness,
    InstantSource clock) {
  /** What the node knows of hosts. */
  public interface Places {
    List<String> registriesAt(Target target);

    List<String> registriesAt(Target target, String path);

    boolean holdsSecret(String host);
  }

  /** Hears what the proxy does. */
  public interface Witness {
    void ended(ConnectionRecord record);

    /** Few programs show what a proxy answers, so the command is told as well. */
    void refused(Optional<String> command, String reason);
  }

  /** Serves a connection to the proxy's port, and closes it. */
  public void serve(StreamSocket client, Optional<String> command) {
    try (client;
        Upstream upstream = new Upstream(dialer)) {
      new Conversation(this, command, upstream, client, Optional.empty(), false).hold();
    } catch (IOException expected) {
      // The client has gone, and whatever it had begun is recorded.
    }
  }

  /** Serves a connection to a forwarded port, and closes it. */
  public void forward(StreamSocket client, Optional<String> command, Target target) {
    try (client;
        Visit visit = new Visit(this, command)) {
      try {
        Destination to = Destination.of(target, false, visit.admit(target, true).granted());
        Splice.join(client, dialer.tunnel(to), visit.sent, visit.received);
      } catch (IOException e) {
        visit.failed(e);
      }
    }
  }

  Reply send(Call call, Upstream upstream) throws IOException {
    return Stage.through(stages, call, upstream::send);
  }
}
