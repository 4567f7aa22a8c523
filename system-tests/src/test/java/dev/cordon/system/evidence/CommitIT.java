package dev.cordon.system.evidence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.value.ShellWords;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Repo;
import dev.cordon.system.harness.Server;
import dev.cordon.system.harness.SharedServer;
import dev.cordon.system.harness.Tasks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What {@code verify --commit} makes of what native git does to a delivered branch. */
@ExtendWith(SharedServer.class)
class CommitIT {
  private static final String LINES = "a\nsame\nb\nc\nd\ne\nf\ng\nsame\nh";

  private static Auditor auditor;
  private static Repo origin;
  private static String branch;
  private static Path bundle;
  private static Path rejected;
  private static Path keys;

  @TempDir Path folder;
  private Repo repo;

  @BeforeAll
  static void deliverABranch(Server server, @TempDir Path shared) throws IOException {
    Api api = server.api();
    auditor = Auditor.of(server, shared);
    origin =
        Repo.withGreeting(shared.resolve("repo"))
            .commit("src/é.txt", LINES)
            .commit("old.txt", "old\n");
    String edit =
        "sed -i '2s/same/fixed/' src/*.txt; rm old.txt; printf '\\0' > new.bin; chmod +x greeting.txt";
    String approved = api.submit(Tasks.of("repo", origin, "commands", edit, "deliver", "branch"));
    String refused = api.submit(Tasks.of("repo", origin, "commands", edit));
    api.approveNext(approved);
    api.decide(api.pending(refused), "reject", "no").expect(200);
    api.awaitClosed(approved, "delivered");
    api.awaitClosed(refused, "rejected");
    branch = "origin/agent/" + approved;
    bundle = auditor.export(approved);
    rejected = auditor.export(refused);
    keys = auditor.keys();
  }

  @BeforeEach
  void cloneIt() {
    Programs.run(
        folder,
        "git",
        "clone",
        "-q",
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.com",
        origin.toString(),
        "clone");
    repo = new Repo(folder.resolve("clone"));
  }

  @Test
  void theDeliveredCommitIsTheApprovedTree() {
    assertThat(verdict(0, branch)).isEqualTo("approved_tree");
    assertThat(verdict(0, branch, "--base", "main", "--exact")).isEqualTo("approved_tree");
  }

  @Test
  void aRebaseOrAMergeIsTheSamePatchOnAnotherBase() throws IOException {
    moveMainOn();
    repo.git("cherry-pick", branch);
    assertThat(verdict(0, "HEAD")).isEqualTo("same_patch");
    assertThat(verdict(0, "HEAD", "--base", "main")).isEqualTo("same_patch");
    assertThat(verdict(1, "HEAD", "--exact")).isEqualTo("same_patch");

    repo.git("checkout", "-q", branch);
    repo.git("merge", "-q", "--no-edit", "main");
    assertThat(verdict(0, "HEAD", "--base", "main")).isEqualTo("same_patch");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "echo more > extra.txt                                      | extra.txt",
        "sed -i 's/fixed/fixed /' src/*.txt                         | src/é.txt",
        "sed -i 's/same/@/; s/fixed/same/; s/@/fixed/' src/*.txt    | src/é.txt",
        "sed -i '$d' src/*.txt                                      | src/é.txt",
        "echo 1 >> new.bin                                          | new.bin",
        "chmod -x greeting.txt                                      | greeting.txt",
        "chmod +x src/*.txt                                         | src/é.txt",
        "echo old > old.txt                                         | old.txt"
      })
  void anyOtherEditIsAlteredAndNamed(String edit, String path) throws IOException {
    moveMainOn();
    repo.git("cherry-pick", branch);
    Programs.run(
        repo.folder(), "sh", "-ec", edit + "; git add -A; git commit -q --amend --no-edit");

    JsonNode commit = compare(1, bundle, "HEAD");

    assertThat(commit.get("verdict").asString()).isEqualTo("altered");
    assertThat(commit.get("paths").valueStream().map(JsonNode::asString)).containsExactly(path);
  }

  @Test
  void aCommitSlippedInBeneathIsAlteredAgainstTheBase() throws IOException {
    repo.git("checkout", "-q", "--detach");
    repo.commit("slipped.txt", "in\n").git("cherry-pick", branch);

    assertThat(compare(1, bundle, "HEAD", "--base", "main").get("paths").toString())
        .contains("slipped.txt");
  }

  @Test
  void theApprovedTreeThatWouldUndoTheBaseIsAltered() throws IOException {
    moveMainOn();
    String commit = repo.git("commit-tree", "-p", "main", "-m", "undo", branch + "^{tree}");

    assertThat(compare(1, bundle, commit, "--base", "main").get("paths").toString())
        .contains("other.txt");
  }

  @Test
  void theTreeOfARejectedRunIsNotApproved() {
    assertThat(compare(1, rejected, branch).get("verdict").asString()).isEqualTo("not_approved");
  }

  @Test
  void aLinkedWorktreeServesAndAShallowCloneSaysWhatItLacks() throws IOException {
    moveMainOn();
    repo.git("cherry-pick", branch);
    repo.git("worktree", "add", "-q", "../linked", "-b", "work");
    Programs.run(
        folder,
        "git",
        "clone",
        "-q",
        "--depth=1",
        "-b",
        "work",
        repo.folder().toUri().toString(),
        "shallow");

    repo = new Repo(folder.resolve("linked/src"));
    assertThat(verdict(0, "HEAD")).isEqualTo("same_patch");
    assertThat(refusal("linked", "nothing")).contains("no commit 'nothing'");
    assertThat(refusal("shallow", "HEAD")).contains("--unshallow");
    assertThat(refusal("absent", "HEAD")).contains("not in a git repository");
  }

  @Test
  void theCiExamplePassesTheBranchUntilItIsAltered(Server server) throws IOException {
    String cordon = ShellWords.command(Checkout.java("-jar", Checkout.CLI_JAR.toString()));
    Files.writeString(folder.resolve("cordon"), "#!/bin/sh\nexec " + cordon + " \"$@\"\n")
        .toFile()
        .setExecutable(true);
    String[] job = {
      "env",
      "PATH=" + folder + ":" + System.getenv("PATH"),
      "CORDON_HOME=" + folder.resolve("home"),
      "CORDON_URL=" + server.url(),
      "CORDON_TOKEN=" + auditor.online().ok("token", "create", "ci", "--role", "auditor").strip(),
      "CORDON_KEYS=" + Files.readString(keys),
      Checkout.ROOT.resolve("examples/ci/verify-change").toString(),
      "main",
      "HEAD"
    };
    repo.git("checkout", "-q", branch);
    assertThat(Programs.run(repo.folder(), job)).contains("it is the approved tree");

    repo.commit("later.txt", "added\n");
    assertThatThrownBy(() -> Programs.run(repo.folder(), job))
        .hasMessageContainingAll("altered", "later.txt");
  }

  /** Edits the changed file elsewhere, and leaves a detached HEAD at the new main. */
  private void moveMainOn() throws IOException {
    repo.commit("src/é.txt", LINES.replace("d\n", "d\nd2\n")).commit("other.txt", "other\n");
    repo.git("checkout", "-q", "--detach");
  }

  private String refusal(String name, String commit) {
    return auditor
        .check(
            2, "verify", bundle, "--key", keys, "--repo", folder.resolve(name), "--commit", commit)
        .at("/error/message")
        .asString();
  }

  private String verdict(int exitCode, String commit, String... options) {
    return compare(exitCode, bundle, commit, options).get("verdict").asString();
  }

  private JsonNode compare(int exitCode, Path file, String commit, String... options) {
    Stream<Object> usual =
        Stream.of("verify", file, "--key", keys, "--repo", repo, "--commit", commit);
    JsonNode report = auditor.check(exitCode, Stream.concat(usual, Stream.of(options)).toArray());
    assertThat(report.has("commit")).as("%s", report).isTrue();
    return report.get("commit");
  }
}
