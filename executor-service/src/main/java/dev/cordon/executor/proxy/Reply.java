package dev.cordon.executor.proxy;

import dev.cordon.executor.wire.Pieces;
import dev.cordon.platform.value.Excerpt;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.zip.GZIPInputStream;

/** An answer on its way in. Whoever takes it closes its body. */
public record Reply(HttpResponse head, InputStream body) {
  /** The proxy's own answer, when it refuses a request or cannot carry it. */
  static Reply failure(IOException cause, String reason) {
    String words = "Cordon: " + reason;
    // Maven, pip and npm show the status line, and not the body.
    String phrase = Excerpt.of(words, 400).replaceAll("[^ -~]", "?");
    HttpResponse head =
        new DefaultHttpResponse(
            HttpVersion.HTTP_1_1,
            new HttpResponseStatus(cause instanceof Refused ? 403 : 502, phrase));
    byte[] body = (words + "\n").getBytes(StandardCharsets.UTF_8);
    head.headers()
        .set("Content-Type", "text/plain; charset=utf-8")
        .set("Content-Length", body.length);
    return new Reply(head, new ByteArrayInputStream(body));
  }

  /** The same answer with a body whose length is not known. */
  public Reply changed(Pieces.Filter filter) {
    head.headers().remove(HttpHeaderNames.CONTENT_LENGTH);
    return new Reply(head, Pieces.filter(body, filter));
  }

  /** The same answer with a body that can be read, though the server compressed it. */
  public Reply decoded() throws IOException {
    String coding =
        String.join(",", head.headers().getAll(HttpHeaderNames.CONTENT_ENCODING))
            .toLowerCase(Locale.ROOT);
    if (coding.isEmpty() || coding.equals("identity")) {
      return this;
    }
    if (!coding.equals("gzip")) {
      throw new IOException("its answer is encoded in a way that the proxy cannot check");
    }
    head.headers().remove(HttpHeaderNames.CONTENT_ENCODING).remove(HttpHeaderNames.CONTENT_LENGTH);
    BufferedInputStream packed = new BufferedInputStream(body);
    packed.mark(1);
    boolean empty = packed.read() < 0;
    packed.reset();
    return new Reply(head, empty ? packed : new GZIPInputStream(packed, 1 << 16));
  }
}
