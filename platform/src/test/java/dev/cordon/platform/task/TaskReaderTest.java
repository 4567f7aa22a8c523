package dev.cordon.platform.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import dev.cordon.schemas.avro.DeliveryKind;
import dev.cordon.schemas.avro.InlinePolicy;
import dev.cordon.schemas.avro.Task;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TaskReaderTest {
  private static final String FULL =
      """
      id: SHOP-123
      source: {system: jira, key: 123}
      repo: ../shop
      ref: 1.10
      policy: {commands: {deny: git push, default: deny}}
      env: {TZ: UTC, CI: true}
      path: .venv/bin
      setup: npm ci
      commands: [./fix.sh]
      checks: [npm test]
      deliver: branch
      """;

  private static Task read(String text) {
    return TaskReader.read(Document.parse("task.yaml", text));
  }

  @Test
  void readsEachField() {
    Task task = read(FULL);
    assertThat(task.getRef()).contains("1.10");
    assertThat(task.getSource().orElseThrow().getKey()).contains("123");
    assertThat(task.getEnv()).isEqualTo(Map.of("TZ", "UTC", "CI", "true"));
    assertThat(task.getSetup()).containsExactly("npm ci");
    assertThat(task.getDeliver()).isEqualTo(DeliveryKind.branch);
    assertThat(task.getPolicy())
        .contains(new InlinePolicy("{\"commands\":{\"default\":\"deny\",\"deny\":\"git push\"}}"));
  }

  @Test
  void aTaskIsTheSameWhicheverWayItComes() {
    Task task = read(FULL);
    assertThat(read(task.toString())).isEqualTo(task);
    assertThat(TaskReader.check("record", task)).isEqualTo(task);
    assertThat(read(Document.parse("f", FULL).with("repo", "/shop").toJson()))
        .isEqualTo(read(FULL.replace("../shop", "/shop")));
  }

  @Test
  void theDigestFollowsContentAndNotOrder() {
    assertThat(TaskDigest.of(read(FULL)))
        .isEqualTo(TaskDigest.of(read(FULL.replace("TZ: UTC, CI: true", "CI: true, TZ: UTC"))))
        .isNotEqualTo(TaskDigest.of(read(FULL.replace("UTC", "CET"))));
    assertThat(TaskJson.write(read("{commands: ls, deliver: patch, env: {}, setup: []}")))
        .isEqualTo("{\"commands\":[\"ls\"]}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {prompt: fix it, checks: ls}                   | nothing to do
          {repo: a}                                      | nothing to do
          {agent: external, commands: ls}                | not both
          {agent: claude}                                | the agent 'claude' needs a 'prompt'
          {commands: ls, services: [{name: db}]}         | either 'command' or 'image'
          {commands: ls, references: {repo: a, at: a}}   | beside /workspace/project
          {commands: ls, references: {repo: a, at: /a}}  | beside /workspace/project
          {commands: ls, uncommitted: true}              | 'uncommitted' needs a path
          {commands: ls, repo: a, follows: b}            | 'follows' needs
          {commands: ls, deliver: branch}                | needs a repository
          {commands: ls, deliver: brnach}                | did you mean 'branch'?
          {commands: ls, id: ../x}                       | 1 to 63 letters
          {commands: ls, env: {A=B: c}}                  | cannot name a variable
          {commands: ls, env: {A: "\\0"}}                | NUL
          {commands: [" "]}                              | empty command
          {commands: ls, path: "a:b"}                    | one folder
          {commands: ls, repo: a, ref: --all}            | must name a branch
          {commands: ls, repo: --upload-pack=x}          | must be an HTTPS or SSH URL
          {commands: ls, repo: "ext::sh"}                | must be an HTTPS or SSH URL
          {commands: ls, repo: "ssh://-oX/a"}            | must be an HTTPS or SSH URL
          {commands: ls, check: ls}                      | did you mean 'checks'?
          """)
  void aTaskThatCannotRunIsRefused(String text, String message) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(InputError.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://me:s3cret@example.com/a.git",
        "HTTPS://s3cret@example.com/a.git",
        "https://me:s3cret/x@example.com/a.git",
        "https://example.com/a.git?token=s3cret",
        "ssh://me:s3cret@example.com/a.git",
        "me:s3cret@example.com:a.git"
      })
  void aCredentialIsRefusedAndNotRepeated(String url) {
    assertThatThrownBy(() -> read("commands: ls\nrepo: " + url))
        .hasMessageStartingWith("task.yaml:2: 'repo'")
        .hasMessageNotContaining("s3cret");
  }

  @ParameterizedTest
  @CsvSource({
    "git@example.com:acme/a.git,false",
    "ssh://git@example.com:22/a,false",
    "http://[::1]:8080/a.git,false",
    "file:///srv/a,false",
    "../my shop,true",
    "/srv/a:b@c,true"
  })
  void ordinaryRepositoriesAreTaken(String repo, boolean isPath) {
    assertThat(read("commands: ls\nrepo: " + repo).getRepo()).contains(repo);
    assertThat(GitNames.isPath(repo)).isEqualTo(isPath);
  }

  @Test
  void aTaskMustFitAnEvent() {
    assertThatThrownBy(() -> read("commands: " + "x".repeat(TaskReader.MAX_BYTES)))
        .hasMessageContaining("larger than 128k");
  }
}
