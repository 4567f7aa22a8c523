package dev.cordon.executor.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.executor.proxy.Call;
import dev.cordon.executor.proxy.Refused;
import dev.cordon.executor.proxy.Reply;
import dev.cordon.executor.proxy.Stage;
import dev.cordon.platform.document.Sizes;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.json.Lenient;
import dev.cordon.platform.network.Target;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.Failure;
import dev.cordon.schemas.avro.TokenUsage;
import dev.cordon.schemas.run.ModelTokens;
import io.netty.handler.codec.http.HttpMethod;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Stands between one session's program and its model. Only that program gets through, only to ask
 * the model, and only within the budget; the key could otherwise reach the rest of the account.
 */
public final class ModelGate {
  private static final int MAX_REQUEST_BYTES = 32 << 20;
  private static final Pattern TURN =
      Pattern.compile("(/v1)?/(messages|responses|responses/compact|chat/completions)");
  private static final Pattern FREE =
      Pattern.compile("POST (/v1)?/messages/count_tokens|GET (/v1)?/models(/\\w[\\w.:-]*)?");

  /** The session that the gate serves. */
  public interface Session {
    /** The id of its program's command. */
    String id();

    /** Returns once the model may be asked. */
    void awaitTurn() throws IOException, InterruptedException;

    void answered(String model, TokenUsage tokens) throws InterruptedException;

    /** It cannot go on, so its program must end. */
    void stop(Failure why);
  }

  private final Session session;
  private final String root;
  private final Troubles troubles;
  private final Budget budget;
  private final boolean providerTools;
  private volatile @Nullable Failure trouble;
  private int underWay;

  public ModelGate(Session session, URI url, String secret, Budget budget, boolean providerTools) {
    this.session = session;
    this.root = url.getRawPath();
    this.troubles = new Troubles(Target.of(url).host(), secret);
    this.budget = budget;
    this.providerTools = providerTools;
  }

  /** The gate as a stage, for a program that was given this placeholder for the key. */
  public Stage stage(String placeholder) {
    return (call, next) -> {
      boolean hasKey =
          call.head().headers().entries().stream()
              .anyMatch(header -> header.getValue().contains(placeholder));
      if (!hasKey || !call.command().orElse(session.id()).equals(session.id())) {
        throw refusal("Only the agent's own program may use the model's endpoint.");
      }
      return handle(call, next);
    };
  }

  /** What went wrong with the last turn, if anything did. */
  public Optional<Failure> trouble() {
    return Optional.ofNullable(trouble);
  }

  /** Waits a moment for the answers under way to be counted. */
  public synchronized void settle(Duration patience) throws InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    while (underWay > 0 && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }

  private Reply handle(Call call, Stage.Next next) throws IOException {
    String uri = call.head().uri().replaceFirst("\\?.*", "");
    String path = uri.startsWith(root) ? uri.substring(root.length()) : "";
    boolean posts = call.head().method().equals(HttpMethod.POST);
    if (FREE.matcher(call.head().method() + " " + path).matches()) {
      return next.send(
          posts
              ? withBody(call, checked(call, path).bytes())
              : withBody(call, ByteBuffer.allocate(0)));
    }
    if (!posts || !TURN.matcher(path).matches()) {
      throw refusal("The model's endpoint takes only requests for the model's answers.");
    }
    Request request = checked(call, path);
    try {
      session.awaitTurn();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("the node is stopping", e);
    }
    Optional<Failure> spent = budget.takeTurn();
    if (spent.isPresent()) {
      session.stop(spent.get());
      throw refusal(spent.get().getMessage());
    }
    try {
      Reply reply = next.send(withBody(call, request.bytes()));
      Turn turn = new Turn(request.model(), reply);
      reply.head().headers().remove("Location");
      return new Reply(reply.head(), turn).changed(turn::pass);
    } catch (IOException e) {
      budget.returnTurn();
      trouble = troubles.of(e);
      throw e;
    }
  }

  private record Request(String model, ByteBuffer bytes) {}

  private Request checked(Call call, String path) throws IOException {
    byte[] bytes = call.body().readNBytes(MAX_REQUEST_BYTES + 1);
    if (bytes.length > MAX_REQUEST_BYTES
        || !(Lenient.parse(new String(bytes, UTF_8)) instanceof ObjectNode body)) {
      throw refusal(
          "A request to the model is one JSON object, not compressed, of at most "
              + Sizes.format(MAX_REQUEST_BYTES)
              + ".");
    }
    boolean changed = !providerTools && ProviderTools.remove(body);
    if (path.endsWith("/chat/completions") && body.path("stream").asBoolean(false)) {
      body.putObject("stream_options").put("include_usage", true); // Or it reports no tokens.
      changed = true;
    }
    return new Request(
        Lenient.text(body.path("model")), ByteBuffer.wrap(changed ? Json.bytes(body) : bytes));
  }

  private static Call withBody(Call call, ByteBuffer body) {
    call.head()
        .headers()
        .remove("Transfer-Encoding")
        .remove("Content-Encoding")
        .set("Content-Length", body.remaining());
    return call.with(call.head(), new ByteArrayInputStream(AvroBytes.of(body)));
  }

  private static Refused refusal(String reason) {
    return new Refused("agent.model", reason);
  }

  private synchronized void track(int change) {
    underWay += change;
    notifyAll();
  }

  /**
   * One answer's body. Its tokens count before the program sees them, and go on the log at its end.
   */
  private final class Turn extends java.io.FilterInputStream {
    private final String model;
    private final int status;
    private final Meter meter;
    private long counted;
    private boolean closed;

    Turn(String model, Reply reply) {
      super(reply.body());
      this.model = model;
      status = reply.head().status().code();
      meter = new Meter(reply.head().headers().get("Content-Type", "").contains("event-stream"));
      track(1);
    }

    byte[] pass(byte[] piece, boolean last) {
      meter.read(piece, last);
      long total = ModelTokens.total(meter.tokens());
      budget.spend(total - counted);
      counted = total;
      trouble =
          status >= 300 || !meter.error().isMissingNode()
              ? troubles.of(status, meter.error())
              : null;
      return piece;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      try {
        return in.read(into, offset, length);
      } catch (IOException e) {
        trouble = troubles.of(e);
        throw e;
      }
    }

    @Override
    public void close() throws IOException {
      if (closed) {
        return;
      }
      closed = true;
      try {
        if (status < 300) {
          session.answered(model, meter.tokens());
        } else {
          budget.returnTurn();
        }
        if (status == 401) {
          session.stop(troubles.of(status, meter.error())); // A CLI would try again for minutes.
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      } finally {
        track(-1);
        super.close();
      }
    }
  }
}
