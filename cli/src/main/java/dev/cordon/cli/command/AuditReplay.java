package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.view.ReplayView;
import dev.cordon.evidence.replay.FromBundle;
import dev.cordon.evidence.replay.FromTopics;
import dev.cordon.evidence.replay.LogReplay;
import dev.cordon.evidence.replay.RunReplay;
import dev.cordon.evidence.replay.Standing;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.kafka.ClientProperties;
import dev.cordon.platform.kafka.ReadOnlyBus;
import dev.cordon.platform.kafka.RegistryClient;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "replay",
    description =
        "Rebuild a run's timeline from the topics or from its bundle; with no run, fold them all. Writes nothing.")
final class AuditReplay implements Action {
  private static final Path SCRATCH = Path.of(System.getProperty("java.io.tmpdir"));

  @Parameters(arity = "0..1", paramLabel = "RUN", description = "The run's id.")
  @Nullable String run;

  @Option(
      names = "--bundle",
      paramLabel = "FILE",
      description = "Read this bundle. Needs no server.")
  @Nullable Path bundle;

  @Option(names = "--lines", description = "Print one JSON object a line, as it is read.")
  boolean lines;

  @Mixin KafkaOptions kafka = new KafkaOptions();

  @Override
  public int run(Session session) throws IOException {
    if ((lines && session.wantsJson()) || (bundle != null && kafka.isGiven())) {
      throw Problem.badInput(
          "usage", "give one of --lines and --json, and one of --bundle and --kafka-config");
    }
    Optional<RunId> id = Optional.ofNullable(run).map(RunName::checked).map(RunId::new);
    if (bundle != null) {
      try (InputStream archive = Files.newInputStream(bundle)) {
        return fromBundle(session, archive, id);
      } catch (IOException e) {
        throw Problem.file("cannot read " + bundle, e);
      }
    }
    ClientProperties properties = kafka.properties(session);
    try (ReadOnlyBus bus = new ReadOnlyBus(properties.values())) {
      Codec codec = new Codec(new RegistryClient(properties));
      return id.isPresent()
          ? one(session, id.get(), bus, codec)
          : all(session, LogReplay.of(bus, codec));
    } catch (IOException | UncheckedIOException e) {
      throw Problem.failed("cannot_replay", String.valueOf(e.getMessage()));
    }
  }

  private int one(Session session, RunId id, ReadOnlyBus bus, Codec codec) throws IOException {
    if (FromTopics.isArchived(id, bus, codec)) {
      if (kafka.isGiven()) {
        throw Problem.failed(
            "archived",
            "run %s is past the audit window; save its bundle with '%s', and give that as --bundle"
                .formatted(id, session.hints().command("evidence export " + id)));
      }
      return fromBundle(
          session, session.api().open("/v1/evidence/" + id + "/bundle"), Optional.of(id));
    }
    try (RunReplay replay = new RunReplay(SCRATCH)) {
      FromTopics.read(id, bus, codec, replay);
      Standing standing =
          replay
              .standing()
              .orElseThrow(
                  () -> Problem.badInput("not_found", "the topics hold no run '" + id + "'"));
      return show(session, replay, json(standing).with("source", "topics"));
    }
  }

  private int fromBundle(Session session, InputStream archive, Optional<RunId> id)
      throws IOException {
    try (RunReplay replay = new RunReplay(SCRATCH)) {
      FromBundle.read(archive, SCRATCH, replay);
      Standing standing = replay.standing().orElseThrow();
      if (id.isPresent() && !id.get().value().equals(standing.run())) {
        throw Problem.badInput("bad_input", "that is the bundle of run " + standing.run());
      }
      return show(session, replay, json(standing).with("closed", true).with("source", "bundle"));
    }
  }

  private int show(Session session, RunReplay replay, Json standing) throws IOException {
    List<Json> items = new ArrayList<>();
    ReplayView view = new ReplayView(session.screen());
    Consumer<Json> sink = lines ? line -> session.screen().line(line.toString()) : view;
    Consumer<Json> chosen = session.wantsJson() ? items::add : sink;
    int gaps = replay.writeTo(line -> chosen.accept(Json.of(line)));
    Json whole = standing.with("gaps", gaps);
    if (!lines) {
      view.end(whole);
    }
    session.answer(whole.with("items", items));
    return gaps == 0 ? 0 : 1;
  }

  private int all(Session session, LogReplay replay) {
    List<Json> runs = replay.runs().stream().map(AuditReplay::json).toList();
    Json answer =
        Json.object()
            .with("records", replay.records())
            .with("headless", replay.headless())
            .with("items", runs);
    if (lines) {
      runs.forEach(each -> session.screen().line(each.toString()));
    } else if (!session.answer(answer)) {
      ReplayView.showAll(session.screen(), answer);
    }
    return 0;
  }

  private static Json json(Standing standing) {
    return Json.object()
        .with("run", standing.run())
        .with("created_at", standing.createdAt().toString())
        .with("state", standing.state())
        .with("closed", standing.closed())
        .with("events", standing.events())
        .with("refused", standing.refused());
  }
}
