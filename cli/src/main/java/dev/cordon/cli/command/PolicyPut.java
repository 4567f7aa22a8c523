package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "put",
    description = "Store a policy under a name. Runs that have started keep the one they pinned.")
final class PolicyPut implements Action {
  @Parameters(index = "0", paramLabel = "NAME", description = "The name that tasks will use.")
  String name = "";

  @Parameters(index = "1", paramLabel = "FILE", description = "The policy; - for standard input.")
  String file = "";

  @Override
  public int run(Session session) {
    String path = "/v1/policies/" + RunName.checked(name);
    byte[] text = UserFiles.policyText(file).getBytes(StandardCharsets.UTF_8);
    Json stored = session.api().send("PUT", path, text);
    session.screen().line("Stored " + name + " as " + stored.text("digest"));
    session.answer(stored);
    return 0;
  }
}
