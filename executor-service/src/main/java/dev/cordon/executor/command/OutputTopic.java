package dev.cordon.executor.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Letter;
import dev.cordon.platform.value.RunId;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.avro.RunOutput;
import java.time.InstantSource;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.avro.specific.SpecificRecord;

/** Writes {@code cordon.output}. */
public final class OutputTopic {
  private final Bus bus;
  private final Codec codec;
  private final InstantSource clock;

  public OutputTopic(Bus bus, Codec codec, InstantSource clock) {
    this.bus = bus;
    this.codec = codec;
    this.clock = clock;
  }

  /** Returns the record's value, once it is stored. */
  public byte[] send(RunId run, SpecificRecord body) throws InterruptedException {
    RunOutput output = new RunOutput(run.value(), clock.instant(), body);
    byte[] key = run.value().getBytes(UTF_8);
    AtomicReference<byte[]> value = new AtomicReference<>();
    Insist.on(
        () -> {
          Letter letter = codec.letter(Topics.OUTPUT, key, body.getSchema().getName(), output);
          bus.send(letter);
          value.set(letter.value());
        });
    return Objects.requireNonNull(value.get());
  }
}
