package dev.cordon.executor.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.executor.wire.ClientHello;
import dev.cordon.executor.wire.HttpReader;
import dev.cordon.executor.wire.HttpWriter;
import dev.cordon.executor.wire.Splice;
import dev.cordon.executor.wire.StreamSocket;
import dev.cordon.platform.network.Target;
import dev.cordon.schemas.avro.NetworkGrant;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** The requests on one connection: to the proxy itself, or inside a CONNECT that it has opened. */
final class Conversation {
  private final Proxy proxy;
  private final Optional<String> command;
  private final Upstream upstream;
  private final StreamSocket client;
  private final Optional<Target> connected;
  private final boolean secure;
  private final HttpWriter writer;
  private boolean toHead;

  Conversation(
      Proxy proxy,
      Optional<String> command,
      Upstream upstream,
      StreamSocket client,
      Optional<Target> connected,
      boolean secure) {
    this.proxy = proxy;
    this.command = command;
    this.upstream = upstream;
    this.client = client;
    this.connected = connected;
    this.secure = secure;
    writer = HttpWriter.ofResponses(client.getOutputStream(), () -> toHead);
  }

  void hold() throws IOException {
    try (HttpReader reader = HttpReader.ofRequests(client.getInputStream())) {
      for (boolean more = true; more; ) {
        Optional<HttpRequest> request = next(reader);
        if (request.isEmpty()) {
          return;
        }
        try (Visit visit = new Visit(proxy, command)) {
          toHead = request.get().method().equals(HttpMethod.HEAD);
          if (connected.isEmpty() && request.get().method().equals(HttpMethod.CONNECT)) {
            connect(request.get(), visit);
            return;
          }
          more = exchange(request.get(), reader, visit);
        }
      }
    }
  }

  private Optional<HttpRequest> next(HttpReader reader) throws IOException {
    try {
      return reader.head().map(HttpRequest.class::cast);
    } catch (java.net.ProtocolException e) {
      try (Visit visit = new Visit(proxy, command)) {
        if (connected.isPresent()) {
          visit.to(connected.get());
        }
        fail(
            visit,
            new Refused(
                "network.malformed",
                "The proxy carries HTTP/1.1 and TLS. Anything else needs a rule with 'listen' under network.allow."));
      }
      return Optional.empty();
    }
  }

  private void connect(HttpRequest request, Visit visit) throws IOException {
    Target target;
    NetworkGrant grant;
    Optional<StreamSocket> outside = Optional.empty();
    try {
      target = RequestLine.target(request.uri(), 443);
      grant = visit.admit(target, false).granted();
      if (!grant.getOpened() && target.port() != 80) {
        outside = Optional.of(proxy.dialer().tunnel(Destination.of(target, true, grant)));
      }
    } catch (IOException e) {
      fail(visit, e);
      return;
    }
    StreamSocket inner;
    boolean tls;
    try {
      client.getOutputStream().write("HTTP/1.1 200 Connection established\r\n\r\n".getBytes(UTF_8));
      tls = ClientHello.begins(client);
      if (tls
          && !ClientHello.serverName(client)
              .map(name -> name.replaceFirst("\\.$", ""))
              .orElse(target.host())
              .equalsIgnoreCase(target.host())) {
        throw new Refused(
            "network.server_name",
            "The TLS handshake names another host than "
                + target.host()
                + ". Ask for that host itself.");
      }
      if (tls && outside.isPresent()) {
        Splice.join(client, outside.get(), visit.sent, visit.received);
        return;
      }
      inner = tls ? proxy.authority().orElseThrow().open(client, target.host()) : client;
    } catch (IOException e) {
      visit.failed(e);
      return;
    } finally {
      outside.ifPresent(StreamSocket::close);
    }
    visit.supersede();
    try (inner) {
      new Conversation(proxy, command, upstream, inner, Optional.of(target), tls).hold();
    }
  }

  /** Says whether the connection can take another request. */
  private boolean exchange(HttpRequest request, HttpReader reader, Visit visit) throws IOException {
    boolean modern = request.protocolVersion().equals(HttpVersion.HTTP_1_1);
    boolean keep = modern && HttpUtil.isKeepAlive(request);
    Reply reply;
    try {
      reply = proxy.send(admit(request, reader, visit), upstream);
    } catch (IOException e) {
      fail(visit, e);
      return false;
    }
    HttpResponse head = reply.head().setProtocolVersion(HttpVersion.HTTP_1_1);
    HttpWriter.dropConnectionHeaders(head.headers());
    try (InputStream body = visit.answered(reply)) {
      if (head.status().code() == 101) {
        head.headers().set("Connection", "Upgrade");
        writer.write(head, body);
        Splice.join(client, upstream.switched(), visit.sent, visit.received);
        return false;
      }
      HttpUtil.setTransferEncodingChunked(
          head, modern && !HttpUtil.isContentLengthSet(head) && head.status().code() != 304);
      HttpUtil.setKeepAlive(head, keep);
      writer.write(head, body);
      return keep;
    } catch (IOException e) {
      visit.failed(e);
      return false;
    }
  }

  private Call admit(HttpRequest request, HttpReader reader, Visit visit) throws IOException {
    if (connected.isPresent()) {
      visit.to(connected.get());
    }
    RequestLine line =
        connected.isPresent()
            ? RequestLine.of(request, connected.get(), secure, request.uri())
            : RequestLine.toProxy(request);
    boolean waits = HttpUtil.is100ContinueExpected(request);
    HttpWriter.dropConnectionHeaders(request.headers());
    // Any other protocol, HTTP/2 above all, would carry requests that nobody decided.
    if (!"websocket".equalsIgnoreCase(String.join(",", request.headers().getAll("Upgrade")))) {
      request.headers().remove("Upgrade").remove("HTTP2-Settings");
    }
    // The server must find the body's end where the proxy did.
    HttpUtil.setTransferEncodingChunked(request, HttpUtil.isTransferEncodingChunked(request));
    if (!HttpUtil.isTransferEncodingChunked(request)) {
      request.headers().remove("Transfer-Encoding");
    }
    Call call = visit.admit(line, request.setUri(line.uri()), reader.body());
    if (waits) {
      client.getOutputStream().write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(UTF_8));
    }
    return call;
  }

  private void fail(Visit visit, IOException cause) throws IOException {
    Reply reply = Reply.failure(cause, visit.failed(cause));
    reply.head().headers().set("Connection", "close");
    writer.write(reply.head(), reply.body());
  }
}
