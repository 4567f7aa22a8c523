package dev.cordon.workspace;

import dev.cordon.platform.service.Services;

/** The workspace service as a process of its own, on a node. */
public final class WorkspaceApplication {
  private WorkspaceApplication() {}

  public static void main(String[] arguments) {
    Services.start("workspace", arguments, WorkspaceService.class);
  }
}
