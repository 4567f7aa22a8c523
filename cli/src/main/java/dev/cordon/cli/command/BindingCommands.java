package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.client.Query;
import dev.cordon.cli.view.Table;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that say which policy a task gets. */
final class BindingCommands {
  private static final String PATH = "/v1/bindings";
  private static final List<String> COLUMNS =
      List.of("repo", "submitter", "policy", "shared", "by");

  private BindingCommands() {}

  /** What a binding is for. */
  static final class Scope {
    @Option(
        names = "--repo",
        paramLabel = "REPO",
        description =
            "A repository's URL, or its start for all beneath; '*' for every task; none for tasks with no repository.")
    @Nullable String repo;

    @Option(
        names = "--submitter",
        paramLabel = "NAME",
        description = "Only for this submitter, or for group:NAME.")
    @Nullable String submitter;

    /** As the server takes it, which is with a path made whole. */
    @Nullable String repo() {
      if (repo == null && submitter == null) {
        throw Problem.badInput("usage", "give --repo, --submitter or both");
      }
      return repo != null && repo.startsWith(".")
          ? Path.of(repo).toAbsolutePath().normalize().toString()
          : repo;
    }
  }

  @Command(
      name = "bind",
      description = "Make a stored policy the one for some repositories or submitters.")
  static final class Bind implements Action {
    @Parameters(paramLabel = "POLICY", description = "A stored policy's name.")
    String policy = "";

    @Mixin Scope scope = new Scope();

    @Option(
        names = "--shared",
        description =
            "Let runs under other policies read these repositories, as references or submodules.")
    boolean shared;

    @Override
    public int run(Session session) {
      Json order =
          Json.object()
              .with("repo", scope.repo())
              .with("submitter", scope.submitter)
              .with("policy", policy)
              .with("shared", shared);
      Json bound =
          session.api().send("PUT", PATH, order.toString().getBytes(StandardCharsets.UTF_8));
      Table.show(session.screen(), COLUMNS, List.of(bound));
      session.answer(bound);
      return 0;
    }
  }

  @Command(name = "bindings", description = "List the bindings.")
  static final class Listing implements Action {
    @Override
    public int run(Session session) {
      List<Json> bindings = new Query(PATH).items(session.api());
      if (bindings.isEmpty()) {
        session.screen().line("No bindings.");
      } else {
        Table.show(session.screen(), COLUMNS, bindings);
      }
      session.answerList(bindings);
      return 0;
    }
  }

  @Command(
      name = "unbind",
      description = "Remove a binding. Runs that have started keep their policy.")
  static final class Unbind implements Action {
    @Mixin Scope scope = new Scope();

    @Override
    public int run(Session session) {
      Query query = new Query(PATH).with("repo", scope.repo()).with("submitter", scope.submitter);
      Json gone = session.api().send("DELETE", query.path(), new byte[0]);
      session
          .screen()
          .line(
              "Unbound %s from %s for %s"
                  .formatted(gone.text("policy"), gone.text("repo"), gone.text("submitter")));
      session.answer(gone);
      return 0;
    }
  }
}
