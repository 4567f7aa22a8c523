package dev.cordon.executor.proxy;

import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpVersion;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Set;

/**
 * Follows a download's redirects, so that its bytes can be looked into. Each step is decided and
 * recorded as the command's own request would be, and carries none of the first one's logins.
 *
 * @param proxy with the stages that each step goes through
 */
public record Redirects(Proxy proxy) {
  private static final int MOST = 5;
  private static final int LONGEST_BODY = 1 << 16;
  private static final Set<Integer> STATUSES = Set.of(301, 302, 303, 307, 308);
  private static final List<String> KEPT = List.of("User-Agent", "Accept", "Accept-Encoding");

  /** Leads a step that was let through to its server. */
  @FunctionalInterface
  public interface Router {
    Call route(Call call) throws IOException;
  }

  private record Step(Call call, Reply reply) {}

  /** The answer at the end of the redirects, if any, with which {@code call} was answered. */
  public Reply follow(Call call, Reply reply, Router router) throws IOException {
    Step step = new Step(call, reply);
    for (int count = 0; isRedirect(step.reply()); count++) {
      try (InputStream body = step.reply().body()) {
        body.readNBytes(LONGEST_BODY); // So that its connection can be used again.
      }
      if (count == MOST) {
        throw new IOException("it redirects more than " + MOST + " times");
      }
      step = take(step.call(), locationOf(step), router);
    }
    return step.reply();
  }

  private static boolean isRedirect(Reply reply) {
    return STATUSES.contains(reply.head().status().code())
        && reply.head().headers().contains("Location");
  }

  /** An error does not quote the address, since its query may be a login. */
  private static String locationOf(Step step) throws IOException {
    String location = step.reply().head().headers().get("Location").replaceFirst("#.*", "");
    if (location.matches("(?i)https?://.*")) {
      return location;
    }
    Destination from = step.call().to();
    String origin = (from.secure() ? "https://" : "http://") + from.authority();
    try {
      return new URI(origin + step.call().head().uri()).resolve(new URI(location)).toString();
    } catch (URISyntaxException e) {
      throw new IOException("it redirects to an address that cannot be read", e);
    }
  }

  private Step take(Call earlier, String url, Router router) {
    HttpRequest head = new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, url);
    KEPT.forEach(name -> head.headers().set(name, earlier.head().headers().getAll(name)));
    Visit visit = new Visit(proxy, earlier.command());
    Upstream upstream = new Upstream(proxy.dialer());
    try {
      RequestLine line = RequestLine.toProxy(head);
      Call call =
          router.route(visit.admit(line, head.setUri(line.uri()), InputStream.nullInputStream()));
      Reply reply = proxy.send(call, upstream);
      InputStream body =
          new FilterInputStream(visit.answered(reply)) {
            @Override
            public void close() throws IOException {
              try (visit;
                  upstream) {
                super.close();
              }
            }
          };
      return new Step(call, new Reply(reply.head(), body));
    } catch (IOException e) {
      try (visit;
          upstream) {
        return new Step(earlier, Reply.failure(e, visit.failed(e)));
      }
    }
  }
}
