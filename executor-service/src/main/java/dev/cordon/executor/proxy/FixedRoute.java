package dev.cordon.executor.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.executor.wire.HttpReader;
import dev.cordon.executor.wire.HttpWriter;
import dev.cordon.executor.wire.Pieces;
import dev.cordon.executor.wire.StreamSocket;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.secret.Masker;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.avro.ConnectionRecord;
import dev.cordon.schemas.avro.NetworkAccess;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * A port of the sandbox whose HTTP requests all go to one server, which the node's own settings
 * name. No rule of the policy is asked, and no request can choose another server.
 *
 * @param rule what the records give in place of a policy's rule
 * @param stages what each request goes through, outermost first
 */
public record FixedRoute(
    Destination to,
    String rule,
    String purpose,
    Dialer dialer,
    List<Stage> stages,
    Masker masker,
    Proxy.Witness witness,
    InstantSource clock) {

  /** Serves a connection, and closes it. */
  public void serve(StreamSocket client, Optional<String> command) {
    try (client;
        Upstream upstream = new Upstream(dialer);
        HttpReader reader = HttpReader.ofRequests(client.getInputStream())) {
      Optional<HttpMessage> head = reader.head();
      while (head.isPresent()
          && exchange((HttpRequest) head.get(), reader, client, upstream, command)) {
        head = reader.head();
      }
    } catch (IOException expected) {
      // The client has gone, and whatever it had begun is recorded.
    }
  }

  /** Says whether the connection can take another request. */
  private boolean exchange(
      HttpRequest request,
      HttpReader reader,
      StreamSocket client,
      Upstream upstream,
      Optional<String> command)
      throws IOException {
    long began = System.nanoTime();
    String method = Excerpt.of(masker.mask(request.method().name()), 20);
    String path = Excerpt.of(masker.mask(request.uri().replaceFirst("\\?.*", "")), 1000);
    ConnectionRecord.Builder record =
        ConnectionRecord.newBuilder()
            .setAt(clock.instant())
            .setCommand(command.orElse(null))
            .setHost(to.target().host())
            .setPort(to.target().port())
            .setMethod(method)
            .setPath(path)
            .setPurpose(purpose)
            .setAllowed(true)
            .setRule(rule)
            .setSent(0)
            .setReceived(0);
    boolean keep = HttpUtil.isKeepAlive(request);
    if (HttpUtil.is100ContinueExpected(request)) {
      client.getOutputStream().write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(UTF_8));
    }
    HttpWriter.dropConnectionHeaders(request.headers());
    request.headers().remove("Upgrade").remove("HTTP2-Settings");
    Call call =
        new Call(
            command,
            new NetworkAccess(
                to.target().host(), to.target().port(), false, List.of(), method, path, null),
            new Ruling("", rule, "", Optional.empty(), Optional.empty(), true),
            to,
            request,
            Pieces.counted(reader.body(), count -> record.setSent(record.getSent() + count)));
    try {
      Reply reply;
      try {
        reply = Stage.through(stages, call, upstream::send);
        record.setStatus(reply.head().status().code());
      } catch (IOException e) {
        String words = masker.mask(Excerpt.of(String.valueOf(e.getMessage()), 500));
        record.setProblem(words).setAllowed(!(e instanceof Refused));
        reply = failure(e instanceof Refused ? 400 : 502, words);
        keep = false;
      }
      HttpResponse head = reply.head().setProtocolVersion(HttpVersion.HTTP_1_1);
      HttpWriter.dropConnectionHeaders(head.headers());
      HttpUtil.setTransferEncodingChunked(head, true);
      HttpUtil.setKeepAlive(head, keep);
      try (InputStream body =
          Pieces.counted(reply.body(), count -> record.setReceived(record.getReceived() + count))) {
        HttpWriter.ofResponses(
                client.getOutputStream(), () -> request.method().equals(HttpMethod.HEAD))
            .write(head, body);
      }
      return keep;
    } finally {
      witness.ended(
          record.setDurationMs(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began)).build());
    }
  }

  /** In the shape in which JSON APIs commonly give an error, so that their clients show it. */
  private static Reply failure(int status, String words) {
    HttpResponse head =
        new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(status));
    head.headers().set("Content-Type", "application/json");
    Map<String, String> error = Map.of("type", "cordon_error", "message", "Cordon: " + words);
    return new Reply(
        head, new ByteArrayInputStream(Json.bytes(Map.of("type", "error", "error", error))));
  }
}
