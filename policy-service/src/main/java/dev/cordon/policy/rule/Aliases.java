package dev.cordon.policy.rule;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Well-known other spellings of programs, subcommands and flags. Only broad matching uses them. */
final class Aliases {
  private static final Map<String, String> PROGRAMS = programs();

  /** Programs that are also a subcommand of another, and the two words that they stand for. */
  private static final Map<String, List<String>> JOINED =
      Map.of(
          "docker-compose", List.of("docker", "compose"),
          "docker-buildx", List.of("docker", "buildx"),
          "git-push", List.of("git", "push"),
          "git-send-pack", List.of("git", "push"),
          "git-http-push", List.of("git", "push"));

  private static final Set<String> PYTHON_MODULES =
      Set.of(
          "pip twine alembic flask django-admin manage.py poetry pipenv pipx uv pdm hatch flit pytest aws"
              .split(" ", -1));

  /** For each program, groups of words that mean the same as the first of their group. */
  private static final Map<String, Map<String, String>> WORDS =
      table(
          "*: --force -f, --recursive -r -R, --global -g, --yes -y",
          "npm: install i in ins inst insta instal isnt isnta isntal isntall add install-test it,"
              + " ci clean-install ic install-clean isntall-clean, uninstall un unlink remove rm r,"
              + " update up upgrade udpate, run run-script rum urn, test t tst, exec x,"
              + " publish pu pub publ publi publis, adduser login add-user,"
              + " --save-dev -D",
          "pnpm: install i, update up upgrade, remove rm uninstall un, --save-dev -D",
          "yarn: upgrade up upgrade-interactive",
          "bun: install i, add a, remove rm",
          "git: push send-pack http-push, --delete -d, --force -f --force-with-lease",
          "pip: --requirement -r, --upgrade -U, --editable -e",
          "gem: install i",
          "cargo: remove rm",
          "composer: require r req, update u upgrade",
          "curl: --request -X, --data -d, --upload-file -T, --output -o, --insecure -k",
          "kubectl: --namespace -n, --all-namespaces -A, --filename -f",
          "docker: rm remove");

  /** Words that may come before a subcommand and leave its meaning as it is. */
  private static final Map<String, Set<String>> FILLERS =
      Map.of(
          "docker", Set.of("image", "container", "buildx", "builder"),
          "yarn", Set.of("global", "npm"),
          "composer", Set.of("global"));

  private Aliases() {}

  static String program(String name) {
    return JOINED.containsKey(name) ? JOINED.get(name).get(0) : PROGRAMS.getOrDefault(name, name);
  }

  /** The subcommand that a program's name holds, as {@code docker-compose} does. */
  static List<String> impliedWords(String name) {
    return JOINED.containsKey(name) ? List.of(JOINED.get(name).get(1)) : List.of();
  }

  static String word(String program, String word) {
    String own = WORDS.getOrDefault(program, Map.of()).get(word);
    return own != null ? own : WORDS.getOrDefault("*", Map.of()).getOrDefault(word, word);
  }

  static boolean isFiller(String program, String word) {
    return FILLERS.getOrDefault(program, Set.of()).contains(word);
  }

  /** Every file name under which a program can start. */
  static Set<String> namesOf(String program) {
    Set<String> names = new TreeSet<>(Set.of(program));
    PROGRAMS.keySet().stream().filter(name -> program(name).equals(program)).forEach(names::add);
    JOINED.keySet().stream().filter(name -> program(name).equals(program)).forEach(names::add);
    if (PYTHON_MODULES.contains(program)) {
      names.addAll(namesOf("python"));
    }
    return names;
  }

  private static Map<String, String> programs() {
    Map<String, String> programs =
        groups(
            "node nodejs, mvn mvnw mvnd, gradle gradlew, docker podman nerdctl, yarn yarnpkg,"
                + " apt apt-get aptitude, dnf yum microdnf, conda mamba micromamba, make gmake,"
                + " terraform tofu, pytest py.test, bundle bundler, django-admin django,"
                + " aws awscli, fly flyctl, netlify netlify-cli, sequelize sequelize-cli,"
                + " mkfs mke2fs mkfs.ext2 mkfs.ext3 mkfs.ext4 mkfs.xfs mkfs.btrfs mkfs.vfat mkfs.fat");
    List<String> versions = new ArrayList<>(List.of("2", "2.7", "3"));
    IntStream.rangeClosed(0, 30).forEach(minor -> versions.add("3." + minor));
    for (String version : versions) {
      programs.put("python" + version, "python");
      programs.put("pip" + version, "pip");
    }
    return programs;
  }

  private static Map<String, Map<String, String>> table(String... rows) {
    Map<String, Map<String, String>> table = new HashMap<>();
    for (String row : rows) {
      String[] halves = row.split(": ", 2);
      table.put(halves[0], groups(halves[1]));
    }
    return table;
  }

  private static Map<String, String> groups(String text) {
    Map<String, String> first = new HashMap<>();
    for (String group : text.split(", ", -1)) {
      List<String> words = List.of(group.split(" ", -1));
      words.forEach(word -> first.put(word, words.get(0)));
    }
    return first;
  }
}
