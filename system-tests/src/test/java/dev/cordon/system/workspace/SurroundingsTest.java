package dev.cordon.system.workspace;

import static dev.cordon.system.workspace.Shell.sh;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole runs in a process of their own: another locale, a small heap, an ordinary user, a home. */
class SurroundingsTest {
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin/java").toString();

  @TempDir Path root;

  /** Carries out the run that the files in the given folder describe. */
  public static void main(String[] arguments) throws IOException {
    Path root = Path.of(arguments[0]);
    Bench bench = new Bench(root);
    bench.commit(Files.readString(root.resolve("base.sh")));
    Trial run = bench.run().repo(root + "/" + Files.readString(root.resolve("repo")));
    run.change(Files.readString(root.resolve("work.sh"))).verify();
    bench.workspaces.remove(run.id);
    assertThat(bench.disk.runs()).isEmptyDirectory();
    Files.writeString(root.resolve("paths"), String.join("\n", run.paths()));
  }

  @Test
  void namesSurviveAnAsciiLocale() throws IOException {
    String base =
        """
        git checkout -qb 'été'; mkdir 'é'; echo a > 'é/漢 字'; echo b > $'\\xff'; ln -s 'é/漢 字' 'lien-é'
        echo 'ignoré' > .gitignore; ln -s origin ../dépôt
        git add -A; git commit -qm first; git tag 'vé'; git checkout -qb main
        """;
    String work =
        "echo c >> 'lien-é'; mv $'\\xff' $'\\xfe'; touch ignoré '?'; ln -s 'é' 'ü'; test -z \"$(git diff lien-é)\"";
    assertThat(runWith("LC_ALL=C " + JAVA, "dépôt", base, work))
        .containsExactly("added ?", "modified é/漢 字", "added ü", "renamed \"\\376\"");
  }

  @Test
  void aLargeFileNeverFitsInMemory() throws IOException {
    String base = "head -c 60M /dev/zero > old";
    String work = "echo >> old; { head -c 20M /dev/urandom; head -c 180M /dev/zero; } > new";
    assertThat(runWith(JAVA + " -Xmx48m", "origin", base, work))
        .containsExactly("added new", "modified old");
  }

  @Test
  void anOrdinaryUserCapturesAndRemovesLockedAndDeepFolders() throws IOException {
    String work =
        """
        mkdir -p locked/inner read-only; echo a > locked/inner/a; echo b > read-only/b; ln -s ../../../../.. up
        chmod 0 locked/inner/a locked/inner locked; chmod 555 read-only
        (for i in $(seq 30); do d=$(printf 'deep/%.0s' $(seq 50)); mkdir -p $d; cd -P $d; done; touch end)
        chmod 0 .
        """;
    String user =
        sh(root, "id -u").equals("0") ? "setpriv --bounding-set=-all --inh-caps=-all " : "";
    assertThat(runWith(user + JAVA, "origin", "true", work))
        .containsExactly("added locked/inner/a", "added read-only/b", "added up");
  }

  @Test
  void theUsersOwnGitSettingsAreNeitherReadNorWritten() throws IOException {
    sh(
        root,
        """
        mkdir home; echo a > home/ignore; printf 'not a config\\n[' | tee home/.gitconfig > home/.jgitconfig
        mkdir -p home/.config/git; cp home/.gitconfig home/.config/git/config; cp home/ignore home/.config/git/
        """);
    String listing = sh(root, "find home -printf '%p %T@\\n'");
    String java =
        "HOME=$PWD/home XDG_CONFIG_HOME=$PWD/home/.config GIT_DIR=$PWD/home "
            + JAVA
            + " -Duser.home=$PWD/home";
    assertThat(runWith(java, "origin", "true", "echo a > a")).containsExactly("added a");
    assertThat(sh(root, "find home -printf '%p %T@\\n'")).isEqualTo(listing);
  }

  private List<String> runWith(String java, String repo, String base, String work)
      throws IOException {
    Files.writeString(root.resolve("repo"), repo);
    Files.writeString(root.resolve("base.sh"), base);
    Files.writeString(root.resolve("work.sh"), work);
    String classes =
        Arrays.stream(System.getProperty("java.class.path").split(":", -1))
            .map(entry -> Path.of(entry).toAbsolutePath().toString())
            .collect(Collectors.joining(":"));
    sh(
        root,
        "%s -XX:+UseSerialGC -cp '%s' %s '%s'"
            .formatted(java, classes, getClass().getName(), root));
    return Files.readAllLines(root.resolve("paths"));
  }
}
