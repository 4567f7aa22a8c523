package dev.cordon.executor.guest;

import dev.cordon.executor.channel.Channel;
import dev.cordon.executor.channel.Endpoint;
import dev.cordon.executor.channel.Frame;
import dev.cordon.executor.channel.FrameType;
import dev.cordon.executor.channel.Message;
import dev.cordon.executor.channel.Reply;
import dev.cordon.executor.channel.Threads;
import dev.cordon.executor.sandbox.Command;
import dev.cordon.executor.sandbox.Connection;
import java.io.Closeable;
import java.io.IOException;
import java.net.BindException;
import java.net.ProtocolException;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/** A port on which the guest listens for the executor. */
final class GuestPort implements Closeable, Endpoint {
  private static final int MAX_CONNECTIONS = 256;

  private final Channel channel;
  private final int id;
  private final Consumer<Connection> handler;
  private final Reply opening = new Reply();
  private final Semaphore places = new Semaphore(MAX_CONNECTIONS);
  private volatile boolean closed;

  private GuestPort(Channel channel, Consumer<Connection> handler) {
    this.channel = channel;
    this.handler = handler;
    id = channel.nextId();
  }

  static Closeable open(Channel channel, int port, Consumer<Connection> handler)
      throws IOException {
    GuestPort listener = new GuestPort(channel, handler);
    channel.attach(listener.id, listener);
    channel.send(new Frame(FrameType.LISTEN, listener.id).number(port));
    if (listener.opening.await().type() != FrameType.OPENED) {
      channel.detach(listener.id);
      throw new BindException("port " + port + " in the sandbox is taken, or is below 1024");
    }
    return listener;
  }

  /** Stays attached, to turn away connections that were already on their way. */
  @Override
  public void close() {
    closed = true;
    channel.send(new Frame(FrameType.CLOSE, id));
  }

  @Override
  public void receive(Message message) throws ProtocolException {
    if (message.type() != FrameType.ACCEPTED) {
      opening.receive(message);
      return;
    }
    int stream = message.number(Integer.MIN_VALUE, -1);
    Optional<Command> owner =
        channel.find(message.number()).filter(Command.class::isInstance).map(Command.class::cast);
    if (channel.find(stream).isPresent()) {
      throw message.unexpected();
    }
    if (closed || !places.tryAcquire()) {
      channel.send(new Frame(FrameType.CLOSE, stream));
      return;
    }
    GuestConnection connection = new GuestConnection(channel, stream, owner, places::release);
    channel.attach(stream, connection);
    Threads.WORKERS.execute(
        () -> {
          try {
            handler.accept(connection);
          } catch (RuntimeException e) {
            connection.close();
            throw e;
          }
        });
  }

  @Override
  public void disconnected(String reason) {
    opening.disconnected(reason);
  }
}
