package dev.cordon.platform.kafka;

import dev.cordon.platform.bus.Registry;
import dev.cordon.platform.bus.Unreadable;
import dev.cordon.schemas.kafka.RemoteRegistry;
import java.io.IOException;
import java.util.Optional;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;

/**
 * The registry as a service uses it. Only set-up writes to it, and a failure is for an operator.
 */
public final class RegistryClient implements Registry {
  @FunctionalInterface
  private interface Call<T> {
    T make() throws IOException;
  }

  private final RemoteRegistry remote;

  public RegistryClient(ClientProperties client) throws IOException {
    remote = attempt(() -> new RemoteRegistry(client.values()));
  }

  @Override
  public int idOf(String subject, Schema schema) throws IOException {
    return lookUp(subject, schema)
        .orElseThrow(
            () ->
                new NotSetUp(
                    "the schema registry at %s lacks this version's schema for %s"
                        .formatted(remote.url(), subject)));
  }

  @Override
  public Optional<Schema> find(int id) throws IOException {
    try {
      return attempt(() -> remote.find(id));
    } catch (AvroRuntimeException e) {
      throw new Unreadable("schema " + id + " is not an Avro schema that stands alone");
    }
  }

  Optional<Integer> lookUp(String subject, Schema schema) throws IOException {
    return attempt(() -> remote.lookUp(subject, schema));
  }

  void register(String subject, Schema schema) throws IOException {
    attempt(() -> remote.register(subject, schema));
  }

  /** A subject's own compatibility level, if it has one. */
  Optional<String> level(String subject) throws IOException {
    return attempt(() -> remote.level(subject));
  }

  void setLevel(String subject, String level) throws IOException {
    attempt(
        () -> {
          remote.setLevel(subject, level);
          return level;
        });
  }

  private static <T> T attempt(Call<T> call) throws Unusable {
    try {
      return call.make();
    } catch (IOException e) {
      throw new Unusable(String.valueOf(e.getMessage()), e.getCause());
    }
  }
}
