package dev.cordon.gateway.schedule;

import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.Script;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Fills a command's request with the facts that its task and policy give. */
public final class Requested {
  private Requested() {}

  /** A command in the checkout with the policy's time-out, until the caller says otherwise. */
  public static CommandRequested.Builder command(Run run, Script.Step step, Set<String> envNames) {
    Set<String> names = new TreeSet<>(run.task().getEnv().keySet());
    names.addAll(envNames);
    CommandRequested.Builder request =
        CommandRequested.newBuilder()
            .setCommand(step.id())
            .setKind(step.kind())
            .setText(step.text())
            .setCwd(run.checkout().value())
            .setEnvNames(List.copyOf(names))
            .setPath(run.task().getPath())
            .setTimeoutMs(run.terms().getLimits().getCommandTimeoutMs())
            .setGated(
                run.sandbox().filter(it -> it.getEnforced().containsKey("exec_gate")).isPresent());
    if (step.kind() == CommandKind.agent) {
      request.setBackground(true).setTimeoutMs(0);
    }
    Script.serviceOf(run, step)
        .ifPresent(
            service ->
                request
                    .setBackground(true)
                    .setTimeoutMs(0)
                    .setPort(service.getPort().orElse(null))
                    .setImage(service.getImage().orElse(null)));
    return request;
  }
}
