package dev.cordon.executor.guest;

import dev.cordon.executor.channel.Channel;
import dev.cordon.executor.channel.Endpoint;
import dev.cordon.executor.channel.Frame;
import dev.cordon.executor.channel.FrameType;
import dev.cordon.executor.channel.Inflow;
import dev.cordon.executor.channel.Message;
import dev.cordon.executor.channel.Outflow;
import dev.cordon.executor.channel.Reply;
import dev.cordon.executor.channel.Window;
import dev.cordon.executor.sandbox.Command;
import dev.cordon.executor.sandbox.Connection;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.ProtocolException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** A TCP connection that the guest carries as a stream. */
final class GuestConnection implements Connection, Endpoint {
  private final Channel channel;
  private final int id;
  private final Optional<Command> owner;
  private final Runnable onClose;
  private final Reply opening = new Reply();
  private final Window window;
  private final Inflow input;
  private final Outflow output;
  private final AtomicBoolean closed = new AtomicBoolean();

  GuestConnection(Channel channel, int id, Optional<Command> owner, Runnable onClose) {
    this.owner = owner;
    this.channel = channel;
    this.id = id;
    this.onClose = onClose;
    window = new Window(channel, id);
    input = new Inflow(window::consumed, this::close);
    output = new Outflow(channel, id);
  }

  static Connection open(Channel channel, int port) throws IOException {
    int id = channel.nextId();
    GuestConnection connection = new GuestConnection(channel, id, Optional.empty(), () -> {});
    channel.attach(id, connection);
    channel.send(new Frame(FrameType.CONNECT, id).number(port));
    try {
      if (connection.opening.await().type() != FrameType.OPENED) {
        throw new ConnectException("nothing listens on port " + port + " in the sandbox");
      }
      return connection;
    } catch (IOException e) {
      connection.close();
      throw e;
    }
  }

  @Override
  public Optional<Command> owner() {
    return owner;
  }

  @Override
  public InputStream input() {
    return input;
  }

  @Override
  public OutputStream output() {
    return output;
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      channel.detach(id);
      channel.send(new Frame(FrameType.CLOSE, id));
      output.fail("the connection is closed");
      input.close();
      onClose.run();
    }
  }

  @Override
  public void receive(Message message) throws ProtocolException {
    switch (message.type()) {
      case OPENED, FAILED -> opening.receive(message);
      case DATA -> {
        window.received(message.size());
        input.add(message.bytes());
      }
      case END -> input.end(null);
      case CREDIT -> output.grant(message);
      case CLOSE -> output.fail("the other end closed the connection");
      default -> throw message.unexpected();
    }
  }

  @Override
  public void disconnected(String reason) {
    opening.disconnected(reason);
    output.fail("the sandbox is gone: " + reason);
    input.end(new IOException("the sandbox is gone: " + reason));
  }
}
