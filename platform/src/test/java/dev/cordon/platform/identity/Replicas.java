package dev.cordon.platform.identity;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Letter;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.bus.Registry;
import dev.cordon.schemas.avro.IdentityEvent;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Replicas on one topic in memory. Each is as late as a reader can be: it gets no record until it
 * asks for the topic's end.
 */
public final class Replicas implements AutoCloseable {
  public final String adminToken = Secrets.make();
  public final List<Letter> topic = new CopyOnWriteArrayList<>();
  public final AtomicInteger endsAsked = new AtomicInteger();
  public volatile Instant now = Instant.parse("2026-01-01T00:00:00Z");

  private final List<IdentityLog> logs = new CopyOnWriteArrayList<>();

  /** Starts one more. */
  public Tokens start() {
    Bus bus =
        (Bus)
            Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Bus.class}, new LateReader());
    IdentityLog log = new IdentityLog(bus, new Codec(new OneSchema()));
    logs.add(log);
    return new Tokens(log, adminToken, () -> now);
  }

  @Override
  public void close() {
    logs.forEach(IdentityLog::close);
  }

  private final class LateReader implements InvocationHandler {
    private Bus.Listener listener = received -> {};
    private int read;

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments)
        throws IOException, InterruptedException {
      switch (method.getName()) {
        case "send" -> topic.add((Letter) arguments[0]);
        case "follow" -> listener = (Bus.Listener) arguments[2];
        case "ends" -> {
          endsAsked.incrementAndGet();
          for (; read < topic.size(); read++) {
            listener.receive(new Received(topic.get(read), 0, read, now));
          }
          return Map.of(0, (long) read);
        }
        default -> throw new UnsupportedOperationException(method.getName());
      }
      return null;
    }
  }

  private static final class OneSchema implements Registry {
    @Override
    public int idOf(String subject, Schema schema) {
      return 1;
    }

    @Override
    public Optional<Schema> find(int id) {
      return Optional.of(IdentityEvent.getClassSchema());
    }
  }
}
