package dev.cordon.cli.command;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "reject", description = "Reject a waiting command or change.")
final class Reject implements Action {
  @Mixin Reply reply = new Reply();

  @Option(names = "--request-changes", description = "Send the change back for another round.")
  boolean requestChanges;

  @Override
  public int run(Session session) {
    return reply.give(session, requestChanges ? "request_changes" : "reject", null);
  }
}
