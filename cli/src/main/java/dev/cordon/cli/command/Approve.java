package dev.cordon.cli.command;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "approve", description = "Approve a waiting command or change.")
final class Approve implements Action {
  @Mixin Answer answer = new Answer();

  @Override
  public int run(Session session) {
    return answer.give(session, "approve");
  }
}
