package dev.cordon.gateway.preview;

import dev.cordon.platform.http.Problem;
import dev.cordon.schemas.avro.CommandEnded;
import dev.cordon.schemas.avro.CommandKind;
import dev.cordon.schemas.run.Browsing;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.TaskShots;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses which of a run's commands a review's throwaway sandbox runs again. */
final class Replay {
  private Replay() {}

  /** The services, the set-up, and then the named commands or else those that kept running. */
  static List<String> of(Run run, int port, List<String> named) {
    List<Command> started =
        run.commands().all().stream()
            .filter(
                command -> command.start().isPresent() && !Browsing.isBrowser(command.request()))
            .toList();
    List<Command> replay = new ArrayList<>();
    for (CommandKind kind : List.of(CommandKind.service, CommandKind.setup)) {
      started.stream()
          .filter(command -> command.request().getKind() == kind && !TaskShots.isServer(command))
          .filter(
              command ->
                  kind == CommandKind.setup
                      || command.start().orElseThrow().getSandbox() == run.sandboxes())
          .forEach(replay::add);
    }
    started.stream()
        .filter(command -> named.isEmpty() && TaskShots.isServer(command))
        .filter(command -> command.round() == run.round().number())
        .filter(command -> command.request().getPort().equals(Optional.of(port)))
        .reduce((earlier, later) -> later)
        .ifPresent(replay::add);
    boolean served =
        replay.stream().anyMatch(command -> command.request().getPort().equals(Optional.of(port)));
    if (named.isEmpty() && !served) {
      replay.addAll(servers(run, started));
      if (replay.stream().noneMatch(Replay::stayed)) {
        throw Problem.conflict(
            "run "
                + run.id()
                + " had no service or background command; name the command that serves port "
                + port);
      }
    }
    return Stream.concat(replay.stream().map(Command::id), named.stream()).distinct().toList();
  }

  /** Those that still ran at the run's last command, or if all had been stopped, the last one. */
  private static List<Command> servers(Run run, List<Command> started) {
    List<Command> stayed =
        started.stream()
            .filter(
                command -> command.request().getKind() == CommandKind.command && stayed(command))
            .toList();
    if (stayed.isEmpty()) {
      return stayed;
    }
    int last = started.get(started.size() - 1).seq();
    List<Command> alive =
        stayed.stream()
            .filter(
                command ->
                    IntStream.rangeClosed(last, run.events()).anyMatch(command::hadProcessesAt))
            .toList();
    return alive.isEmpty() ? List.of(stayed.get(stayed.size() - 1)) : alive;
  }

  private static boolean stayed(Command command) {
    return !command.isForeground() || command.end().filter(CommandEnded::getLingers).isPresent();
  }
}
