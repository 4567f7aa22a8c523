package dev.cordon.executor.proxy;

import java.io.IOException;
import java.util.List;

/** Something that stands between a request that was let through and its server. */
public interface Stage {
  /** The rest of the way. */
  @FunctionalInterface
  interface Next {
    Reply send(Call call) throws IOException;
  }

  Reply handle(Call call, Next next) throws IOException;

  /** Sends a call through {@code stages}, outermost first, and then to {@code last}. */
  static Reply through(List<Stage> stages, Call call, Next last) throws IOException {
    return stages.isEmpty()
        ? last.send(call)
        : stages.get(0).handle(call, next -> through(stages.subList(1, stages.size()), next, last));
  }
}
