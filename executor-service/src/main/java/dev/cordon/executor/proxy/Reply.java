package dev.cordon.executor.proxy;

import dev.cordon.executor.wire.Pieces;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponse;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.zip.GZIPInputStream;

/** An answer on its way in. Whoever takes it closes its body. */
public record Reply(HttpResponse head, InputStream body) {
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
