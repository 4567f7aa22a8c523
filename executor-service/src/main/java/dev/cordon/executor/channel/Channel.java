package dev.cordon.executor.channel;

import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The socket to one guest. Sending never blocks, and a guest that breaks a rule is cut off. */
public final class Channel {
  private static final int MAX_UNSENT = 64 << 20;

  private final SocketChannel socket;
  private final SelectionKey key;
  private final MessageReader reader = new MessageReader();
  private final Map<Integer, Endpoint> endpoints = new ConcurrentHashMap<>();
  private final AtomicInteger ids = new AtomicInteger();
  private final Deque<ByteBuffer> unsent = new ArrayDeque<>();
  private final CompletableFuture<String> ended = new CompletableFuture<>();
  private long unsentBytes;

  private Channel(SocketChannel socket) throws IOException {
    this.socket = socket;
    key = Pump.register(socket);
  }

  /** Takes over a connected socket. */
  public static Channel over(SocketChannel socket) throws IOException {
    Channel channel = new Channel(socket);
    channel.key.attach(channel);
    channel.key.interestOps(SelectionKey.OP_READ).selector().wakeup();
    return channel;
  }

  /** An id that was never used. The one after it is the caller's too. */
  public int nextId() {
    return ids.addAndGet(2);
  }

  public void attach(int id, Endpoint endpoint) {
    endpoints.put(id, endpoint);
    if (ended.isDone()) {
      disconnect(id);
    }
  }

  /** Later messages with this id are dropped: they may have been on their way. */
  public void detach(int id) {
    endpoints.remove(id);
  }

  public Optional<Endpoint> find(int id) {
    return Optional.ofNullable(endpoints.get(id));
  }

  /** Does nothing once the channel has ended. */
  public void send(Frame frame) {
    try {
      queue(frame.encoded());
    } catch (IOException | CancelledKeyException e) {
      // The caller may hold an endpoint's lock, and closing takes every endpoint's.
      Threads.WORKERS.execute(() -> close("its guest stopped listening"));
    }
  }

  /** Completes with the reason, on a worker. */
  public CompletableFuture<String> ended() {
    return ended.thenApplyAsync(reason -> reason, Threads.WORKERS);
  }

  /** Closes the socket, at which the guest exits. The first reason stands. */
  public void close(String reason) {
    if (!ended.complete(reason)) {
      return;
    }
    try {
      socket.close();
    } catch (IOException expected) {
      // The descriptor is released all the same.
    }
    key.selector().wakeup();
    endpoints.keySet().forEach(this::disconnect);
  }

  void pump(ByteBuffer scratch) {
    try {
      if (key.isReadable() && socket.read(scratch) < 0) {
        close("its guest ended");
        return;
      }
      reader.feed(scratch.flip(), this::route);
      if (key.isWritable()) {
        flush();
      }
    } catch (ProtocolException e) {
      close("its guest sent " + e.getMessage());
    } catch (IOException e) {
      close("its guest ended");
    } catch (RuntimeException | Error e) {
      // The thread serves every other sandbox too, and must go on.
      close("its channel failed: " + e);
    }
  }

  private void route(Message message) throws ProtocolException {
    Endpoint endpoint = endpoints.get(message.id());
    if (endpoint != null) {
      endpoint.receive(message);
    }
  }

  private void disconnect(int id) {
    Endpoint endpoint = endpoints.remove(id);
    if (endpoint != null) {
      endpoint.disconnected(ended.join());
    }
  }

  private synchronized void queue(ByteBuffer bytes) throws IOException {
    if (ended.isDone()) {
      return;
    }
    if (unsent.isEmpty()) {
      socket.write(bytes);
    }
    if (!bytes.hasRemaining()) {
      return;
    }
    unsentBytes += bytes.capacity();
    if (unsentBytes > MAX_UNSENT) {
      throw new IOException("too much is unsent");
    }
    unsent.add(bytes);
    key.interestOps(SelectionKey.OP_READ | SelectionKey.OP_WRITE).selector().wakeup();
  }

  private synchronized void flush() throws IOException {
    for (ByteBuffer bytes = unsent.peek(); bytes != null; bytes = unsent.peek()) {
      socket.write(bytes);
      if (bytes.hasRemaining()) {
        return;
      }
      unsentBytes -= unsent.remove().capacity();
    }
    key.interestOps(SelectionKey.OP_READ);
  }
}
