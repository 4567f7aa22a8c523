package dev.cordon.executor.proxy;

import dev.cordon.executor.wire.Pieces;
import dev.cordon.platform.network.Target;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.avro.ConnectionRecord;
import dev.cordon.schemas.avro.NetworkAccess;
import io.netty.handler.codec.http.HttpRequest;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** One connection or request, from its start until it is recorded. */
final class Visit implements AutoCloseable {
  final AtomicLong sent = new AtomicLong();
  final AtomicLong received = new AtomicLong();

  private final Proxy proxy;
  private final Optional<String> command;
  private final ConnectionRecord.Builder record;
  private final long began = System.nanoTime();

  /** Whether it needs no record, or none any more. */
  private boolean settled;

  Visit(Proxy proxy, Optional<String> command) {
    this.proxy = proxy;
    this.command = command;
    record =
        ConnectionRecord.newBuilder()
            .setAt(proxy.clock().instant())
            .setCommand(command.orElse(null))
            .setHost("")
            .setPort(0)
            .setAllowed(false)
            .setRule("network.undecided");
  }

  /** Gets the ruling for a connection. */
  Ruling admit(Target target, boolean tcp) throws IOException {
    to(target);
    return admit(
        new NetworkAccess(
            target.host(),
            target.port(),
            tcp,
            tcp ? List.of() : proxy.places().registriesAt(target),
            null,
            null,
            null));
  }

  /** Gets the rulings for a request's connection and, if it needs one, for the request. */
  Call admit(RequestLine line, HttpRequest head, InputStream body) throws IOException {
    String method = head.method().name();
    String path = proxy.masker().mask(line.path());
    record.setMethod(proxy.masker().mask(method)).setPath(path);
    Target target = line.target();
    Ruling ruling = admit(target, false);
    NetworkAccess access =
        new NetworkAccess(
            target.host(),
            target.port(),
            false,
            proxy.places().registriesAt(target, line.path()),
            proxy.masker().mask(method),
            path,
            null);
    if (ruling.granted().getOpened()) {
      ruling = admit(access);
    }
    return new Call(
        command,
        access,
        ruling,
        Destination.of(target, line.secure(), ruling.granted()),
        head,
        Pieces.counted(body, sent::addAndGet));
  }

  /** Names the server. A name is put in lower case, so it is searched for secrets in that form. */
  void to(Target target) throws Refused {
    record.setPort(target.port());
    if (proxy.places().holdsSecret(target.host())) {
      record.setHost("[masked]");
      throw new Refused("secrets.host", "The host's name holds a secret.");
    }
    record.setHost(target.host());
  }

  InputStream answered(Reply reply) {
    record.setStatus(reply.head().status().code());
    return Pieces.counted(reply.body(), received::addAndGet);
  }

  /** Notes what went wrong, tells the command, and returns the same words for the answer. */
  String failed(IOException cause) {
    String words =
        proxy
            .masker()
            .mask(
                cause instanceof Refused
                    ? String.valueOf(cause.getMessage())
                    : "The connection to %s failed: %s"
                        .formatted(
                            record.getHost(), Excerpt.of(String.valueOf(cause.getMessage()), 300)));
    record.setProblem(words);
    if (cause instanceof Refused refused) {
      record
          .setAllowed(false)
          .setRule(refused.rule())
          .setPurpose(null)
          .setAction(refused.action().orElse(null));
      proxy.witness().refused(command, words);
    }
    return words;
  }

  /** The connection's requests are recorded in its place. */
  void supersede() {
    settled = true;
  }

  @Override
  public void close() {
    if (!settled) {
      settled = true;
      proxy
          .witness()
          .ended(
              record
                  .setSent(sent.get())
                  .setReceived(received.get())
                  .setDurationMs(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began))
                  .build());
    }
  }

  private Ruling admit(NetworkAccess access) throws IOException {
    record.setAllowed(false);
    Ruling ruling = proxy.gatekeeper().admit(access, command);
    record
        .setAllowed(true)
        .setRule(ruling.rule())
        .setAction(ruling.action())
        .setPurpose(ruling.granted().getPurpose());
    return ruling;
  }
}
