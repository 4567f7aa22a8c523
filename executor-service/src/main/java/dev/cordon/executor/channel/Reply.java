package dev.cordon.executor.channel;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ProtocolException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Waits for the guest's one answer to a request. */
public final class Reply implements Endpoint {
  private static final int PATIENCE_SECONDS = 30;

  private final CompletableFuture<Message> answer = new CompletableFuture<>();

  /** Sends a request that has no life beyond its answer. */
  public static Message to(Channel channel, int id, Frame request) throws IOException {
    Reply reply = new Reply();
    channel.attach(id, reply);
    try {
      channel.send(request);
      return reply.await();
    } finally {
      channel.detach(id);
    }
  }

  @Override
  public void receive(Message message) throws ProtocolException {
    if (!answer.complete(message)) {
      throw message.unexpected();
    }
  }

  @Override
  public void disconnected(String reason) {
    answer.completeExceptionally(new IOException(reason));
  }

  public Message await() throws IOException {
    try {
      return answer.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while waiting for a sandbox");
    } catch (ExecutionException e) {
      throw new IOException(
          "the sandbox is gone: " + Objects.requireNonNull(e.getCause()).getMessage(), e);
    } catch (TimeoutException e) {
      throw new IOException(
          "the sandbox did not answer within " + PATIENCE_SECONDS + " seconds", e);
    }
  }
}
