package dev.cordon.cli.command;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "approve", description = "Approve a waiting command or change.")
final class Approve implements Action {
  @Mixin Reply reply = new Reply();

  @Override
  public int run(Session session) {
    return reply.give(session, "approve");
  }
}
