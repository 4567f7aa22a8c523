package dev.cordon.executor;

import dev.cordon.platform.service.Services;

/** The executor service as a process of its own. */
public final class ExecutorApplication {
  private ExecutorApplication() {}

  public static void main(String[] arguments) {
    Services.start("executor", arguments, ExecutorService.class);
  }
}
