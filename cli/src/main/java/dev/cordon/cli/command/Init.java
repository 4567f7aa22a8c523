package dev.cordon.cli.command;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.init.Drafts;
import dev.cordon.cli.init.Report;
import dev.cordon.cli.init.Sources;
import dev.cordon.cli.init.Survey;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import dev.cordon.cli.view.SurveyView;
import dev.cordon.platform.document.Document;
import dev.cordon.platform.task.TaskReader;
import dev.cordon.platform.value.ShellWords;
import dev.cordon.policy.file.BuiltIns;
import dev.cordon.policy.file.Policy;
import dev.cordon.policy.file.PolicyReader;
import dev.cordon.schemas.JsonSchema;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "init",
    description =
        "Look at a repository, and write a policy and a task that fit it. Runs nothing and overwrites nothing.")
final class Init implements Action {
  private static final String POLICY = "policy.yaml";
  private static final String TASK = "task.yaml";

  @Parameters(
      arity = "0..1",
      paramLabel = "REPO",
      description = "A checkout or a folder; by default the one that you are in.")
  @Nullable Path repo;

  @Option(
      names = "--to",
      paramLabel = "FOLDER",
      description = "Where the files go; by default .cordon in the repository.")
  @Nullable Path to;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "What the policy will be stored as; by default repo- and the folder's name.")
  @Nullable String name;

  @Option(names = "--dry-run", description = "Print the files, and write none.")
  boolean dryRun;

  @Override
  public int run(Session session) {
    Path top = top();
    Path folder = to == null ? top.resolve(".cordon") : resolved(to);
    String stored = policyName(top);
    if (folder.equals(top)) {
      throw Problem.badInput("bad_input", "--to names a folder for these files alone");
    }
    if (!dryRun) {
      requireFree(folder, session);
    }
    Optional<String> home =
        Optional.of(folder).filter(it -> it.startsWith(top)).map(it -> slashed(top.relativize(it)));
    try (Sources sources = Sources.of(top)) {
      Survey survey = Survey.of(sources);
      String fromTask = slashed(home.isPresent() ? folder.relativize(top) : top);
      Drafts drafts = new Drafts(survey, stored, fromTask, home);
      Policy policy = PolicyReader.read(POLICY, drafts.policy());
      TaskReader.read(Document.parse(TASK, drafts.task()));
      List<String> written = dryRun ? List.of() : write(folder, drafts);
      Json found =
          Report.of(sources, survey, policy, session.environment().getOrDefault("PATH", ""))
              .with("repo", top.toString())
              .with("policy_name", stored)
              .with("policy", drafts.policy())
              .with("task", drafts.task())
              .with("written", written);
      SurveyView.show(session.screen(), found);
      conclude(session, folder, drafts);
      session.answer(found);
      return 0;
    } catch (IOException e) {
      throw Problem.file("cannot read " + top, e);
    }
  }

  private Path top() {
    Path top = repo == null ? Checkout.around(Path.of(""), "").top() : resolved(repo);
    if (!Files.isDirectory(top)) {
      throw Problem.badInput("bad_file", repo + " is no folder; clone the repository first");
    }
    return top;
  }

  /** With a prefix, so that storing it cannot replace a built-in policy or a team's by accident. */
  private String policyName(Path top) {
    if (name == null) {
      String whole =
          "repo-" + Objects.toString(top.getFileName(), "root").replaceAll("[^\\w-]", "-");
      return whole.substring(0, Math.min(whole.length(), 63));
    }
    if (!RunId.isValid(name) || BuiltIns.NAMES.contains(name)) {
      throw Problem.badInput("bad_input", "--name is " + RunId.RULE + ", and no built-in policy's");
    }
    return name;
  }

  /** A file that is there already may be a stranger's, so neither is written beside the other. */
  private static void requireFree(Path folder, Session session) {
    String advice = "; choose another folder with --to, or look first with --dry-run";
    if (Files.exists(folder, NOFOLLOW_LINKS) && !Files.isDirectory(folder, NOFOLLOW_LINKS)) {
      throw Problem.badInput("exists", folder + " is a file or a link" + advice);
    }
    if (folder.startsWith(resolved(session.home().folder()))) {
      throw Problem.badInput("bad_input", folder + " is in the server's home" + advice);
    }
    for (String file : List.of(POLICY, TASK)) {
      if (Files.exists(folder.resolve(file), NOFOLLOW_LINKS)) {
        throw Problem.badInput(
            "exists", folder.resolve(file) + " exists, so nothing was written" + advice);
      }
    }
  }

  private static List<String> write(Path folder, Drafts drafts) {
    Map<String, String> files = new LinkedHashMap<>();
    files.put(POLICY, drafts.policy());
    files.put(TASK, drafts.task());
    for (JsonSchema schema : JsonSchema.values()) {
      if (!Files.exists(folder.resolve(schema.fileName()), NOFOLLOW_LINKS)) {
        files.put(schema.fileName(), schema.text());
      }
    }
    List<String> written = new ArrayList<>();
    try {
      Files.createDirectories(folder);
      for (Map.Entry<String, String> file : files.entrySet()) {
        Path path = folder.resolve(file.getKey());
        written.add(
            Files.writeString(path, file.getValue(), StandardOpenOption.CREATE_NEW).toString());
      }
    } catch (IOException e) {
      throw Problem.file("cannot write to " + folder, e);
    }
    return written;
  }

  private void conclude(Session session, Path folder, Drafts drafts) {
    Screen screen = session.screen();
    if (dryRun) {
      screen.line("").line(Style.STRONG, POLICY);
      drafts.policy().lines().forEach(screen::line);
      screen.line("").line(Style.STRONG, TASK);
      drafts.task().lines().forEach(screen::line);
      return;
    }
    Path here = resolved(Path.of(""));
    Path shown = folder.startsWith(here) ? Path.of(".").resolve(here.relativize(folder)) : folder;
    String policy = ShellWords.quote(shown.resolve(POLICY).toString());
    String task = ShellWords.quote(shown.resolve(TASK).toString());
    session
        .hints()
        .show(
            screen,
            "next",
            "run " + task + " --policy " + policy,
            "read both, then try the checks");
    session
        .hints()
        .show(
            screen,
            "",
            "policy put " + drafts.name() + " " + policy,
            "store it, out of any agent's reach");
    session
        .hints()
        .show(screen, "", "run " + task + " --agent claude --prompt '...'", "give it work");
    session.hints().show(screen, "", "run " + task + " -- COMMAND", "or let a command do it");
  }

  /** A path with its links followed, as far as it exists. */
  private static Path resolved(Path path) {
    Path whole = path.toAbsolutePath().normalize();
    try {
      return whole.toRealPath();
    } catch (IOException notThere) {
      Path parent = whole.getParent();
      return parent == null ? whole : resolved(parent).resolve(whole.getFileName());
    }
  }

  private static String slashed(Path path) {
    return path.toString().replace(path.getFileSystem().getSeparator(), "/");
  }
}
