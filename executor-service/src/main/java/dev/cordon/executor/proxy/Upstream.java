package dev.cordon.executor.proxy;

import dev.cordon.executor.wire.HttpReader;
import dev.cordon.executor.wire.HttpWriter;
import dev.cordon.executor.wire.StreamSocket;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One client's connection to a server, kept from one request to the next. */
final class Upstream implements AutoCloseable {
  /** A request with a body cannot be sent twice, so it takes only a connection that is fresh. */
  private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(1);

  private record Open(Destination to, Dialer.Line line, HttpReader reader, HttpWriter writer) {}

  private final Dialer dialer;
  private @Nullable Open open;
  private boolean reusable;
  private boolean toHead;
  private long answered;

  Upstream(Dialer dialer) {
    this.dialer = dialer;
  }

  Reply send(Call call) throws IOException {
    HttpRequest head = call.head();
    boolean repeatable =
        !hasBody(head) && Set.of(HttpMethod.GET, HttpMethod.HEAD).contains(head.method());
    toHead = head.method().equals(HttpMethod.HEAD);
    if (open != null
        && reusable
        && open.to().equals(call.to())
        && !open.reader().isInBody()
        && (repeatable || System.nanoTime() - answered < FRESH_NANOS)) {
      try {
        return exchange(open, call);
      } catch (IOException closedMeanwhile) {
        if (!repeatable) {
          throw closedMeanwhile;
        }
      }
    }
    close();
    Dialer.Line line = dialer.requests(call.to());
    open =
        new Open(
            call.to(),
            line,
            HttpReader.ofResponses(line.socket().getInputStream(), () -> toHead),
            HttpWriter.ofRequests(line.socket().getOutputStream()));
    return exchange(open, call);
  }

  static boolean hasBody(HttpRequest head) {
    return HttpUtil.isTransferEncodingChunked(head) || HttpUtil.getContentLength(head, 0L) > 0;
  }

  /** The connection on which the server has just switched protocols. */
  StreamSocket switched() {
    return Objects.requireNonNull(open).line().socket();
  }

  @Override
  public void close() {
    if (open != null) {
      open.line().socket().close();
      open.reader().close();
      open = null;
    }
  }

  private Reply exchange(Open on, Call call) throws IOException {
    reusable = false;
    String origin = on.line().proxy().isPresent() ? "http://" + call.to().authority() : "";
    HttpRequest request =
        new DefaultHttpRequest(
            HttpVersion.HTTP_1_1, call.head().method(), origin + call.head().uri());
    request
        .headers()
        .set("Host", call.to().authority())
        .add(call.head().headers().copy().remove("Host"));
    on.line().proxy().ifPresent(proxy -> NodeProxy.logIn(proxy, request.headers()));
    if (request.headers().contains("Upgrade")) {
      request.headers().set("Connection", "Upgrade");
    }
    on.writer().write(request, call.body());
    HttpResponse head;
    do {
      head =
          (HttpResponse)
              on.reader()
                  .head()
                  .orElseThrow(
                      () -> new EOFException("it closed the connection without an answer"));
    } while (head.status().code() < 200 && head.status().code() != 101);
    if (head.status().code() == 101 && !request.headers().contains("Upgrade")) {
      throw new IOException("it switched protocols unasked");
    }
    reusable =
        HttpUtil.isKeepAlive(head)
            && (HttpUtil.isContentLengthSet(head) || HttpUtil.isTransferEncodingChunked(head));
    answered = System.nanoTime();
    return new Reply(
        head, head.status().code() == 101 ? InputStream.nullInputStream() : on.reader().body());
  }
}
