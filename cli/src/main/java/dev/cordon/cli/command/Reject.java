package dev.cordon.cli.command;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "reject", description = "Reject a waiting command or change.")
final class Reject implements Action {
  @Mixin Answer answer = new Answer();

  @Option(names = "--request-changes", description = "Send the change back for another round.")
  boolean requestChanges;

  @Override
  public int run(Session session) {
    return answer.give(session, requestChanges ? "request_changes" : "reject");
  }
}
