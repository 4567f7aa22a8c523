package dev.cordon.review.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/** Collects an answer's body, and gives up on one that is too long. */
final class BoundedBody implements Flow.Subscriber<List<ByteBuffer>> {
  private static final int MAX_BYTES = 32 << 20;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private Flow.@Nullable Subscription subscription;
  final CompletableFuture<Void> overflow = new CompletableFuture<>();

  String text() {
    return bytes.toString(UTF_8);
  }

  @Override
  public void onSubscribe(Flow.Subscription given) {
    subscription = given;
    given.request(Long.MAX_VALUE);
  }

  @Override
  public void onNext(List<ByteBuffer> buffers) {
    for (ByteBuffer buffer : buffers) {
      byte[] piece = new byte[buffer.remaining()];
      buffer.get(piece);
      bytes.writeBytes(piece);
    }
    if (bytes.size() > MAX_BYTES) {
      overflow.completeExceptionally(new IOException("the answer is over " + MAX_BYTES + " bytes"));
      Objects.requireNonNull(subscription).cancel();
    }
  }

  @Override
  public void onError(Throwable error) {}

  @Override
  public void onComplete() {}
}
