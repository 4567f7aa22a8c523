package dev.cordon.executor.guest;

import dev.cordon.executor.channel.Channel;
import dev.cordon.executor.channel.Frame;
import dev.cordon.executor.channel.Rendezvous;
import dev.cordon.executor.sandbox.Command;
import dev.cordon.executor.sandbox.CommandListener;
import dev.cordon.executor.sandbox.CommandSpec;
import dev.cordon.executor.sandbox.Outcome;
import dev.cordon.executor.sandbox.Protection;
import java.io.Closeable;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;

/** The executor's side of a real socket, whose other end says whatever a test tells it to. */
final class ScriptedGuest implements Closeable {
  /** The id of the first command. */
  static final int COMMAND = 2;

  final Channel channel;
  final Guest guest;
  private final SocketChannel socket;

  ScriptedGuest() throws IOException {
    Path folder = Files.createTempDirectory("cordon-guest-");
    Path path = folder.resolve("socket");
    try (Rendezvous rendezvous = new Rendezvous(path)) {
      socket = SocketChannel.open(UnixDomainSocketAddress.of(path));
      channel = rendezvous.accept(Duration.ofSeconds(30), () -> true).orElseThrow();
    } finally {
      Files.deleteIfExists(path);
      Files.delete(folder);
    }
    guest =
        new Guest(
            channel,
            "/guest",
            Map.of(),
            new Referee() {
              @Override
              public Outcome.OverLimit over(Protection limit) {
                return new Outcome.OverLimit(limit, "over");
              }

              @Override
              public IntFunction<Outcome> observe() {
                return Outcome.Exited::new;
              }
            });
  }

  Command start(CommandListener listener) {
    return guest.start(CommandSpec.builder("true", Duration.ofMinutes(1)).build(), listener);
  }

  /** Returns false once the executor has hung up. */
  boolean say(Frame frame) {
    try {
      socket.write(frame.encoded());
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** Stops talking, and returns why the executor thinks that the channel ended. */
  String end() throws IOException {
    socket.shutdownOutput();
    return channel.ended().orTimeout(30, TimeUnit.SECONDS).join();
  }

  @Override
  public void close() throws IOException {
    channel.close("the test is over");
    socket.close();
  }
}
