package dev.cordon.cli.init;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.document.InputError;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.eclipse.jgit.ignore.IgnoreNode;

/**
 * What was found in a repository.
 *
 * @param hidden files that look like secrets
 * @param scratch folders that the commands fill and git would not ignore
 * @param notes what a person should know before the first run
 */
public record Survey(
    List<Project> projects, List<String> hidden, List<String> scratch, List<String> notes) {
  static final int MOST_PROJECTS = 12;

  private static final int MOST_HIDDEN = 100;
  private static final int MOST_FOLDERS = 2000;
  private static final List<Function<Folder, Optional<Project>>> ECOSYSTEMS =
      List.of(
          NodeProjects::in,
          PythonProjects::in,
          OtherProjects::jvm,
          OtherProjects::cargo,
          OtherProjects::go,
          OtherProjects::bundler,
          OtherProjects::composer,
          OtherProjects::dotnet);

  /** A path that means the same to Bash, to YAML and to a policy's patterns. */
  private static final Pattern PLAIN = Pattern.compile("[\\w.][\\w./@+-]{0,250}");

  /** Below these, a manifest or a key is a sample and not the project's own. */
  private static final Pattern ASIDE =
      Pattern.compile(
          "(?i)(^|/)(docs?|examples?|samples?|demos?|tests?|__tests__|specs?|e2e|fixtures?|testdata|"
              + "templates?|bench(es|marks?)?|vendor|third[_-]party|node_modules)/");

  private static final Pattern SECRET =
      Pattern.compile(
          "(?s)(.*/)?(\\.env(\\.(local|dev|development|staging|prod|production))?|\\.netrc|\\.pypirc|"
              + "id_(rsa|ecdsa|ed25519)|[^/]*\\.(p12|pfx|tfstate))");

  public static Survey of(Sources sources) throws IOException {
    Folder top = new Folder(sources, "", new LinkedHashSet<>());
    if (sources.isUnborn()) {
      top.note("The repository has no commit. A run starts from one, so commit first.");
    }
    List<Project> projects = projects(top);
    if (projects.stream().allMatch(project -> project.tests.isEmpty())) {
      OtherProjects.make(top).ifPresent(projects::add);
    }
    if (projects.stream().allMatch(project -> project.tests.isEmpty())) {
      top.note("No test command was found. Add yours to the task's checks.");
    }
    List<String> scratch = scratch(projects);
    noteLitter(top, projects);
    List<String> hidden = hidden(top);
    return new Survey(projects, hidden, scratch, List.copyOf(top.notes()));
  }

  /** A project covers those of its ecosystem below it, as a workspace does. */
  private static List<Project> projects(Folder top) {
    List<Project> found = new ArrayList<>();
    List<String> prefixes = prefixes(top);
    for (Function<Folder, Optional<Project>> ecosystem : ECOSYSTEMS) {
      List<String> covered = new ArrayList<>();
      for (String prefix : prefixes) {
        if (covered.stream().anyMatch(prefix::startsWith)) {
          continue;
        }
        Set<String> notes = new LinkedHashSet<>();
        Optional<Project> project = ecosystem.apply(new Folder(top.sources(), prefix, notes));
        if (project.isEmpty()) {
          continue;
        }
        covered.add(prefix);
        if (!prefix.isEmpty() && !isPlain(prefix)) {
          top.note(InputError.quote(prefix) + " is left out, since its name is not plain.");
        } else if (found.size() == MOST_PROJECTS) {
          top.note("There are over " + MOST_PROJECTS + " projects, and the rest are left out.");
          return found;
        } else {
          found.add(project.get());
          top.notes().addAll(notes);
        }
      }
    }
    return found;
  }

  /** The top, and the folders up to two below it, each before those in it. */
  private static List<String> prefixes(Folder top) {
    Set<String> prefixes = new TreeSet<>(List.of(""));
    for (String path : top.sources().paths()) {
      String prefix = path.substring(0, path.lastIndexOf('/') + 1);
      if (prefix.chars().filter(c -> c == '/').count() <= 2
          && !("/" + prefix).contains("/.")
          && !ASIDE.matcher(prefix).find()) {
        prefixes.add(prefix);
      }
    }
    if (prefixes.size() > MOST_FOLDERS) {
      top.note("Only the first " + MOST_FOLDERS + " folders were searched for projects.");
    }
    return prefixes.stream().limit(MOST_FOLDERS).toList();
  }

  /** A scratch path is a mount, which a build cannot remove, so none is named without need. */
  private static List<String> scratch(List<Project> projects) throws IOException {
    Set<String> scratch = new LinkedHashSet<>();
    for (Project project : projects) {
      Folder folder = project.folder;
      for (String name : project.outputs) {
        if (!folder.hasAny(Pattern.quote(name) + "/.*") && !isIgnored(folder, name)) {
          scratch.add(folder.path(name));
        }
      }
    }
    return List.copyOf(scratch);
  }

  private static void noteLitter(Folder top, List<Project> projects) throws IOException {
    for (Project project : projects) {
      for (String pattern : project.litter) {
        if (!isIgnored(project.folder, pattern.replace("*", "sample"))) {
          top.note("Add " + pattern + " to .gitignore, or the set-up's files join each change.");
        }
      }
    }
  }

  private static boolean isIgnored(Folder folder, String name) throws IOException {
    return ignores(folder, name) || ignores(folder.top(), folder.path(name));
  }

  private static boolean ignores(Folder folder, String path) throws IOException {
    IgnoreNode rules = new IgnoreNode();
    rules.parse(new ByteArrayInputStream(folder.text(".gitignore").getBytes(UTF_8)));
    return Boolean.TRUE.equals(rules.checkIgnored(path, true));
  }

  private static List<String> hidden(Folder top) throws IOException {
    List<String> hidden = new ArrayList<>();
    for (String path : top.sources().paths()) {
      if (ASIDE.matcher(path).find() || !looksSecret(top.sources(), path)) {
        continue;
      }
      if (hidden.size() == MOST_HIDDEN) {
        top.note("Over " + MOST_HIDDEN + " files look like secrets. Hide the rest by a pattern.");
        break;
      }
      if (isPlain(path)) {
        hidden.add(path);
      } else {
        top.note(InputError.quote(path) + " looks like a secret. Add it to hidden_paths yourself.");
      }
    }
    return hidden;
  }

  private static boolean looksSecret(Sources sources, String path) throws IOException {
    return SECRET.matcher(path).matches()
        || ((path.endsWith(".pem") || path.endsWith(".key"))
            && new String(sources.start(path), ISO_8859_1).contains("PRIVATE KEY-----"));
  }

  private static boolean isPlain(String path) {
    return PLAIN.matcher(path).matches() && !("/" + path + "/").contains("/../");
  }
}
