package dev.cordon.gateway.git;

import dev.cordon.gateway.files.RunFiles;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.task.TaskReader;
import dev.cordon.schemas.avro.DeliveryKind;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.SandboxPath;
import java.util.Optional;

/** A request that a clone in the sandbox be the run's checkout. It is held to a task's rules. */
public record CloneOrder(
    String repo,
    Optional<String> ref,
    Optional<String> commit,
    SandboxPath folder,
    DeliveryKind deliver) {
  public CloneOrder {
    TaskReader.check(
        "request",
        Task.newBuilder()
            .setAgent(Run.EXTERNAL_AGENT)
            .setRepo(repo)
            .setRef(ref.orElse(null))
            .setDeliver(deliver)
            .build());
    if (Remote.tryParse(repo).isEmpty()) {
      throw Problem.badInput("'repo' must be an HTTPS or SSH URL, or an absolute path");
    }
    if (commit.filter(id -> !id.matches("[0-9a-f]{40}")).isPresent()) {
      throw Problem.badInput("'commit' must be a commit's whole id, of 40 digits");
    }
  }

  public static CloneOrder read(Value document) {
    Mapping body = document.mapping("repo", "ref", "commit", "folder", "deliver");
    return new CloneOrder(
        body.require("repo").text(),
        body.get("ref").map(Value::text),
        body.get("commit").map(Value::text),
        RunFiles.path(SandboxPath.PROJECT, body.require("folder").text()),
        body.get("deliver")
            .map(kind -> DeliveryKind.valueOf(kind.oneOf("patch", "branch", "pull_request")))
            .orElse(DeliveryKind.patch));
  }
}
