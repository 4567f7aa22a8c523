package dev.cordon.evidence.index;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.bus.Unreadable;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.FollowUp;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;

/** Signs into the index what became of a run's pull request, once for each fact. */
public final class FollowUpTopic implements Bus.Listener {
  private static final int MAX_BYTES = 8 << 10;

  private final Codec codec;
  private final Runs runs;
  private final Registrar registrar;
  private final Index index;

  public FollowUpTopic(Codec codec, Runs runs, Registrar registrar, Index index) {
    this.codec = codec;
    this.runs = runs;
    this.registrar = registrar;
    this.index = index;
  }

  @Override
  public void receive(Received received) throws IOException, InterruptedException {
    FollowUp followUp = codec.decodeForeign(received.letter().value(), FollowUp.class);
    if (AvroBytes.encode(followUp).length > MAX_BYTES) {
      throw new Unreadable("a follow-up is at most 8 KiB");
    }
    if (!RunId.isValid(followUp.getRun()) || !exists(new RunId(followUp.getRun()))) {
      throw new Unreadable("there is no run " + InputError.quote(followUp.getRun()));
    }
    registrar.register(new RunId(followUp.getRun()));
    index.add(Fact.followUp(followUp), standing -> !standing.hasFollowUp(followUp.getId()));
  }

  private boolean exists(RunId id) throws IOException {
    return runs.find(id).isPresent() || runs.closed().find(id).isPresent();
  }
}
