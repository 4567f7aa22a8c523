package dev.cordon.system.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What agents leave behind, and the change that it makes. Native git checks every one. */
class ChangesTest {
  private Bench bench;

  @BeforeEach
  void start(@TempDir Path root) throws IOException {
    bench = new Bench(root);
  }

  @Test
  void takesFilesThatNobodyStaged() throws IOException {
    bench.commit("echo bye > gone; seq 100 > old; seq 200 300 > near; echo a > edited");
    Trial run =
        bench
            .run()
            .change(
                """
            rm gone; mv old new; mv near far; echo more >> far; printf b > edited
            : > empty; printf 'a\\0b' > binary
            """)
            .verify();
    assertThat(run.paths())
        .containsExactly(
            "added binary",
            "modified edited",
            "added empty",
            "renamed far",
            "deleted gone",
            "renamed new");
    assertThat(run.recorded.getAdded()).isEqualTo(2);
    assertThat(run.recorded.getRemoved()).isEqualTo(2);
    assertThat(new String(bench.blobs.read(run.recorded.getAllPaths()), UTF_8))
        .isEqualTo("binary\0edited\0empty\0far\0gone\0near\0new\0old\0");
  }

  @Test
  void untouchedFilesAreNoChange() throws IOException {
    bench.commit("mkdir d; echo a > d/a; ln -s d//a/ odd; ln -s d/ slash");
    Trial run = bench.run().change("touch d/a; touch -h odd; mkdir empty").verify();
    assertThat(run.recorded.getFiles()).isZero();
    assertThat(run.sh("readlink slash")).isEqualTo("d/");
  }

  @Test
  void anEditThatKeepsSizeAndTimeIsSeen() throws IOException {
    bench.commit("echo aaa > a; mkdir x y; echo 1 > x/f; echo 2 > y/f");
    Trial run =
        bench.run().change("cp -p a ../a; echo bbb > a; touch -r ../a a; mv x t; mv y x; mv t y");
    assertThat(run.verify().paths()).containsExactly("modified a", "modified x/f", "modified y/f");
  }

  @Test
  void keepsModesAndLinksWithoutFollowingThem() throws IOException {
    bench.commit("echo a > tool; echo b > file; mkdir folder; echo c > folder/c");
    Shell.sh(bench.root, "mkdir outside; echo private > outside/c");
    Trial run =
        bench
            .run()
            .change(
                """
            chmod +x tool; ln -s tool inside; rm -r file folder
            ln -s %1$s/outside/c file; ln -s %1$s/outside folder
            """
                    .formatted(bench.root))
            .verify();
    assertThat(run.paths())
        .containsExactly(
            "modified file", "added folder", "deleted folder/c", "added inside", "modified tool");
    assertThat(run.patch()).contains("new mode 100755").doesNotContain("private");
  }

  @Test
  void keepsNamesAsBytes() throws IOException {
    bench.commit("mkdir 'été'; echo a > 'été/漢字'; echo b > $'latin\\xe9'");
    Trial run =
        bench
            .run()
            .change(
                """
            echo c >> 'été/漢字'; echo d >> $'latin\\xe9'; echo e > 'a "b" c'; echo f > $'two\\nlines'
            ln -s $'\\xff+%41' 'lien é'
            """)
            .verify();
    assertThat(run.paths())
        .containsExactly(
            "added a \"b\" c",
            "modified \"latin\\351\"",
            "added lien é",
            "added two\nlines",
            "modified été/漢字");
    assertThat(run.captured.getTree()).isEqualTo(run.sh("git add -A; git write-tree"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "* text=auto", "* text", "* text eol=crlf", "* -text"})
  void leavesUntouchedLinesOfACommittedCrlfFile(String attributes) throws IOException {
    bench.commit("printf 'a\\r\\nb\\r\\nc\\r\\n' > f");
    Shell.sh(
        bench.origin,
        "echo '" + attributes + "' > .gitattributes; git add .gitattributes; git commit -qm a");
    Trial run = bench.run().change("sed -i s/b/B/ f").verify();
    assertThat(run.patch()).endsWith(" a\r\n-b\r\n+B\r\n c\r\n");
  }

  @Test
  void convertsLineEndsAsTheAttributesSay() throws IOException {
    bench.commit(
        "echo '*.bat text eol=crlf' > .gitattributes; printf 'a\\nb\\n' | tee x.bat > y.bat");
    Trial run = bench.run().prepare();
    assertThat(run.sh("od -An -c x.bat | tr -d ' '; git status --short"))
        .isEqualTo("a\\r\\nb\\r\\n");
    run.change("sed -i s/b/B/ x.bat; touch y.bat").verify();
    assertThat(run.paths()).containsExactly("modified x.bat");
    assertThat(run.patch()).endsWith(" a\n-b\n+B\n");
  }

  @Test
  void attributesCannotHideADiff() throws IOException {
    bench.commit("echo safe > run.sh");
    Trial run =
        bench
            .run()
            .change("echo '* binary -diff' > .gitattributes; printf 'x\\runsafe\\n' > run.sh");
    assertThat(run.verify().patch()).contains("unsafe").doesNotContain("GIT binary patch");
  }

  @Test
  void readsAnIgnoreFileAsWindowsWritesIt() throws IOException {
    bench.commit("printf '\\xef\\xbb\\xbfa\\r\\nb\\r' > .gitignore");
    assertThat(bench.run().change("touch a b c").paths()).containsExactly("added c");
  }

  @Test
  void ignoresOnlyWhatIsNotTracked() throws IOException {
    bench.commit("echo build/ > .gitignore; mkdir build; echo a > build/kept; git add -f build");
    Trial run =
        bench
            .run()
            .change("echo b >> build/kept; mkdir build/x; echo c | tee build/new > build/x/y");
    assertThat(run.verify().paths()).containsExactly("modified build/kept");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git commit -qam work",
        "git checkout -qb other",
        "echo c > b; git add b; git stash -q -- b",
        "echo a > .git/info/exclude; git rm -q --cached a",
        "rm -rf .git",
        "rm -rf .git; ln -s .. .git",
        "mkdir .claude; echo {} > .claude/settings.local.json"
      })
  void theFilesDecide(String then) throws IOException {
    bench.commit("echo a > a");
    assertThat(bench.run().change("echo b >> a; " + then).verify().paths())
        .containsExactly("modified a");
  }

  @Test
  void nothingInTheWorkspacesGitFolderRuns() throws IOException {
    bench.commit("echo a > a");
    Path sign = bench.root.resolve("ran");
    Trial run =
        bench
            .run()
            .change(
                """
            mkdir .git/hooks; printf '#!/bin/sh\\ntouch %s; cat\\n' > .git/mark; chmod +x .git/mark
            for hook in pre-commit post-commit post-checkout pre-push pre-auto-gc; do cp .git/mark .git/hooks/$hook; done
            for key in filter.x.clean filter.x.smudge diff.x.textconv core.fsmonitor core.sshCommand; do
              git config $key $PWD/.git/mark
            done
            echo '* filter=x diff=x' | tee .gitattributes > .git/info/attributes; echo b >> a
            """
                    .formatted(sign))
            .verify();
    assertThat(sign).doesNotExist();
    run.sh("git add a </dev/null");
    assertThat(sign).as("the trap does work for a git that reads this folder").exists();
  }

  @Test
  void takesTheFilesOfARepositoryClonedInside() throws IOException {
    bench.commit("echo a > a");
    Trial run = bench.run().change("git clone -q " + bench.origin + " vendor").verify();
    assertThat(run.paths()).containsExactly("added vendor/a");
    assertThat(run.captured.getWarnings()).singleElement().asString().endsWith("history: vendor");
  }

  @Test
  void namesWhatGitCannotHold() throws IOException {
    bench.commit("echo a > a");
    Trial run =
        bench
            .run()
            .change(
                """
            mkfifo pipe .gitignore; mkdir .GIT 'git~1'; touch .GIT/config 'git~1/config' b; ln -s a .gitmodules
            mkdir -p $(printf 'd/%.0s' $(seq 300))
            """)
            .verify();
    assertThat(run.paths()).containsExactly("added b");
    assertThat(run.captured.getWarnings()).hasSize(6).allMatch(text -> text.startsWith("Left out"));
  }

  @Test
  void refusesAHugeFileWithoutReadingIt() throws IOException {
    bench.commit("echo a > a");
    assertThat(
            Bench.assertFails(
                "change_too_large", () -> bench.run().change("truncate -s 1T sparse")))
        .hasMessageContaining("sparse");
  }

  @Test
  void aLaterRoundIsComparedWithTheSameBase() throws IOException {
    bench.commit("echo a > a");
    Trial run = bench.run().change("echo b > a; echo c > c").change("echo a > a; echo d > d");
    assertThat(run.verify().paths()).containsExactly("added c", "added d");
  }

  @Test
  void everyFileCanBeDeleted() throws IOException {
    bench.commit("mkdir d; echo a > d/a");
    assertThat(bench.run().change("rm -r d").verify().paths()).containsExactly("deleted d/a");
  }

  @Test
  void theEventsOfAWideChangeStaySmall() throws IOException {
    bench.commit("echo a > a");
    Trial run =
        bench
            .run()
            .artifacts("out")
            .change(
                """
            long=$(printf 'n%.0s' $(seq 240)); mkdir out; touch $(seq -f "$long%g" 900) $(seq -f "out/$long%g" 900)
            """);
    assertThat(run.recorded.getFiles()).isEqualTo(900);
    assertThat(run.recorded.toByteBuffer().remaining()).isLessThan(200_000);
    assertThat(run.captured.toByteBuffer().remaining()).isLessThan(200_000);
    assertThat(run.captured.getWarnings())
        .last()
        .asString()
        .matches("There are \\d+ more warnings.");
  }
}
