package dev.cordon.executor.sandbox;

import java.io.Closeable;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;

/** A TCP connection on the sandbox's loopback. A slow reader slows this connection and no other. */
public interface Connection extends Closeable {
  /** For a connection out of the sandbox, the command that held its other end as it arrived. */
  Optional<Command> owner();

  InputStream input();

  /** Closing this stream ends only this direction. */
  OutputStream output();

  /** What was written is still delivered. */
  @Override
  void close();
}
