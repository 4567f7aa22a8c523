package dev.cordon.executor.proxy;

import java.io.IOException;

/** Something that stands between a request that was let through and its server. */
public interface Stage {
  /** The rest of the way. */
  @FunctionalInterface
  interface Next {
    Reply send(Call call) throws IOException;
  }

  Reply handle(Call call, Next next) throws IOException;
}
