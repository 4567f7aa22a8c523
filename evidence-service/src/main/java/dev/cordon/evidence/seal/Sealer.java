package dev.cordon.evidence.seal;

import dev.cordon.evidence.chain.Chain;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.log.History;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.output.OutputDigest;
import dev.cordon.platform.run.Command;
import dev.cordon.platform.run.Run;
import dev.cordon.schemas.Frame;
import dev.cordon.schemas.avro.CommandState;
import dev.cordon.schemas.avro.EvidenceSealed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Fixes a run's evidence so far: the chain's head, and the output that is not as its event says.
 */
public final class Sealer {
  private static final int MAX_GAPS = 1000;

  private final History history;
  private final Outputs outputs;
  private final Codec codec;

  public Sealer(History history, Outputs outputs, Codec codec) {
    this.history = history;
    this.outputs = outputs;
    this.codec = codec;
  }

  /** A node sends a command's output before its end, so what the topic lacks now is missing. */
  EvidenceSealed seal(Run run) throws IOException, InterruptedException {
    Chain chain = new Chain();
    history.forEach(
        run, entry -> chain.add(codec.schemaOf(entry.value()), Frame.payload(entry.value())));
    outputs.catchUp();
    List<String> gaps = new ArrayList<>();
    for (Command command : run.commands().all()) {
      if (gaps.size() < MAX_GAPS && !isWhole(run, command)) {
        gaps.add(command.id());
      }
    }
    return new EvidenceSealed(chain.head().toString(), run.events(), gaps);
  }

  private boolean isWhole(Run run, Command command) throws IOException {
    if (command.output().isEmpty()) {
      return command.state() != CommandState.lost;
    }
    OutputDigest stored = new OutputDigest();
    outputs.forEach(run.id(), command.id(), 0, stored::add);
    return stored.finish().toString().equals(command.output().get().getDigest());
  }
}
