package dev.cordon.cli.client;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A run's events and output, each once and in order, however often the connection breaks. */
public final class RunStream {
  /** The type of the line that this class adds when it loses the server. */
  public static final String LOST = "ConnectionLost";

  /** The type of the line that it adds when the server is back. */
  public static final String RESTORED = "ConnectionRestored";

  private static final Duration OUTAGE = Duration.ofMinutes(5);

  private final Api api;
  private final String run;
  private final Map<String, Long> lastChunks = new HashMap<>();
  private long seq;
  private boolean closed;

  /** Starts after the event numbered {@code after}; 0 is the beginning. */
  public RunStream(Api api, String run, long after) {
    this.api = api;
    this.run = run;
    this.seq = after;
  }

  /** Gives all that has happened so far. */
  public void catchUp(Consumer<Json> reader) {
    try (InputStream body = api.open(path(false))) {
      read(body, reader, () -> {});
    } catch (IOException e) {
      throw Problem.failed(Problem.UNAVAILABLE, "the server's answer broke off: " + e.getMessage());
    }
  }

  /** Gives everything up to {@code RunClosed}, as it happens. */
  public void follow(Consumer<Json> reader) {
    follow(reader, () -> {});
  }

  /** Likewise, and calls {@code lull} when all that has arrived is given, before it waits. */
  public void follow(Consumer<Json> reader, Runnable lull) {
    Patience patience = new Patience(OUTAGE);
    boolean lost = false;
    while (!closed) {
      try (InputStream body = api.openOnce(path(true))) {
        if (lost) {
          reader.accept(Json.object().with("type", RESTORED));
          lost = false;
        }
        patience = new Patience(OUTAGE);
        read(body, reader, lull);
      } catch (IOException | Problem e) {
        if (e instanceof Problem problem && !problem.isUnavailable()) {
          throw problem;
        }
        if (!lost) {
          reader.accept(Json.object().with("type", LOST));
          lost = true;
        }
      }
      if (!closed && !patience.pause()) {
        throw Problem.failed(
            Problem.UNAVAILABLE,
            "the server has been away for five minutes; run " + run + " goes on when it is back");
      }
    }
  }

  private String path(boolean follow) {
    return "/v1/runs/" + run + "/stream?after=" + seq + "&follow=" + follow;
  }

  private void read(InputStream body, Consumer<Json> reader, Runnable lull) throws IOException {
    JsonLines lines = new JsonLines(body);
    for (Optional<Json> line = lines.next(); line.isPresent(); line = lines.next()) {
      if (isNew(line.get())) {
        reader.accept(line.get());
      }
      if (!lines.hasMoreNow()) {
        lull.run();
      }
    }
  }

  private boolean isNew(Json line) {
    if (line.text("type").equals("OutputChunk")) {
      long sequence = line.number("sequence");
      if (sequence <= lastChunks.getOrDefault(line.text("command"), -1L)) {
        return false;
      }
      lastChunks.put(line.text("command"), sequence);
      return true;
    }
    closed |= line.text("type").equals("RunClosed");
    if (line.number("seq") <= seq) {
      return false;
    }
    seq = line.number("seq");
    return true;
  }
}
