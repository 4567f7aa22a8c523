package dev.cordon.executor.node;

import dev.cordon.executor.sandbox.Limits;
import dev.cordon.executor.sandbox.SandboxSpec;
import dev.cordon.schemas.avro.LimitTerms;
import dev.cordon.schemas.avro.SandboxTerms;
import dev.cordon.schemas.avro.WorkspaceTerms;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.SandboxPath;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Turns a run's terms into the sandbox to make. Hidden paths need nothing of it: they are never
 * checked out.
 */
public final class Specs {
  private Specs() {}

  public static SandboxSpec.Builder of(Run run, Path state, Path workspace) {
    WorkspaceTerms files = run.terms().getWorkspace();
    SandboxTerms sandbox = run.terms().getSandbox();
    LimitTerms limits = run.terms().getLimits();
    List<String> readOnly = new ArrayList<>(files.getReadonlyPaths());
    run.task().getReferences().forEach(reference -> readOnly.add(reference.getAt()));
    SandboxSpec.Builder spec =
        SandboxSpec.builder(run.id().value(), state, workspace)
            .writable(paths(files.getWritablePaths()))
            .readOnly(paths(readOnly))
            .scratch(paths(files.getScratchPaths()))
            .watch(Set.copyOf(sandbox.getWatchedPrograms()))
            .separateCommands(!run.terms().getEgress().getForCommands().isEmpty())
            .reportReads(sandbox.getRecordReads())
            .limits(
                new Limits(
                    limits.getMemoryBytes(),
                    limits.getProcesses(),
                    limits.getCpus(),
                    Duration.ofMillis(limits.getCpuTimeMs()),
                    limits.getDiskBytes()));
    sandbox.getImage().ifPresent(spec::image);
    return spec;
  }

  private static List<SandboxPath> paths(List<String> written) {
    return written.stream().map(SandboxPath::of).toList();
  }
}
