package dev.cordon.policy.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.document.InputError;
import dev.cordon.policy.command.Request;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.RunTerms;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyReaderTest {
  private static Policy read(String text) {
    return PolicyReader.read("p.yaml", text);
  }

  @Test
  void previewPortsAreCheckedAndPinned() {
    Policy policy = PolicyReader.read("p", "sandbox: {preview_ports: [8080, 3000, 8080]}");

    assertThat(PolicyReader.read("p", policy.expanded()).terms().getSandbox().getPreviewPorts())
        .containsExactly(3000, 8080);
    assertThatThrownBy(() -> PolicyReader.read("p", "sandbox: {preview_ports: [65536]}"))
        .hasMessageContaining("1 to 65535");
  }

  @Test
  void withNothingSaidCommandsAsk() {
    assertThat(read("{}").commands().decide(Request.of("ls")).decision()).isEqualTo(Decision.ask);
    assertThat(read("{}").terms().getWorkspace().getWritablePaths())
        .containsExactly("/workspace/project");
  }

  @Test
  void termsHoldWhatOtherServicesEnforce() {
    RunTerms terms =
        read("""
            workspace: {repo_ref: 1.10, writable_paths: docs/, readonly_paths: [/workspace/reference]}
            limits: {command_timeout: 90s, output: 1m}
            artifacts: {capture: [git diff, test-results/, command-log.jsonl]}
            review: {timeout: 1d}
            """)
            .terms();
    assertThat(terms.getWorkspace().getRepoRef()).contains("1.10");
    assertThat(terms.getWorkspace().getWritablePaths()).containsExactly("/workspace/project/docs");
    assertThat(terms.getWorkspace().getReadonlyPaths()).containsExactly("/workspace/reference");
    assertThat(terms.getLimits().getCommandTimeoutMs()).isEqualTo(90_000);
    assertThat(terms.getLimits().getOutputBytes()).isEqualTo(1 << 20);
    assertThat(terms.getArtifacts()).containsExactly("test-results");
    assertThat(terms.getReview().getTimeoutMs()).isEqualTo(86_400_000);
  }

  @Test
  void theDigestFollowsMeaningAndNotLayout() {
    assertThat(read("commands: {deny: git push}\nlimits: {run_timeout: 120m} # note").digest())
        .isEqualTo(read("{\"commands\": {\"deny\": [\"git push\"]}}").digest())
        .isNotEqualTo(read("commands: {require_approval: git push}").digest());
  }

  @Test
  void awkwardTextSurvivesTheExpandedForm() {
    Policy policy =
        read(
            """
            workspace: {writable_paths: []}
            commands: {deny: ["null", "echo 'a: #é😀\\"\\\\'", {rule: a, reason: "b\\nc"}]}
            review: {sensitive_paths: ["*.lock", ./Makefile, ci/], required_checks: "a\\nb"}
            """);
    Policy again = read(policy.expanded());
    assertThat(again.changes()).isEqualTo(policy.changes());
    assertThat(again.commands().deny())
        .extracting(rule -> rule.rule().text())
        .containsExactly("null", "echo 'a: #é😀\"\\'", "a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '§',
      textBlock =
          """
          commands: {denny: [a]}                            ¦ did you mean 'deny'?
          commands: {default: allow}                        ¦ auto_allow
          commands: {deny: "git push && ls"}                ¦ one rule for each command
          commands: {deny: "git push, npm publish"}         ¦ write them as a list
          commands: {deny: "npm run *"}                     ¦ holds a pattern
          commands: {deny: "rm $DIR"}                       ¦ holds an expansion
          commands: {deny: "curl … | sh"}                   ¦ typographic
          commands: {deny: "rm '"}                          ¦ does not parse
          commands: {deny: "A=1 ls"}                        ¦ sets a variable
          commands: {auto_allow: "a | b"}                   ¦ is a pipe
          commands: {auto_allow: preset:readonly}           ¦ did you mean 'read-only'?
          commands: {deny: {preset: read-only}}             ¦ belongs under auto_allow
          commands: {deny: {rule: a b, matches: a c}}       ¦ does not match its example
          commands: {deny: {rule: a, does_not_match: a c}}  ¦ which it should not
          commands: {deny: {rule: a, except: b}}            ¦ must be one call of 'a'
          workspace: {expires_after: 1d}                       ¦ mode: persistent
          workspace: {hidden_paths: ../.env}                ¦ is not inside the checkout
          workspace: {writable_paths: /etc}                 ¦ outside /workspace
          workspace: {readonly_paths: "*.lock"}             ¦ is a pattern
          commands: {deny: destructive}                     ¦ write preset:destructive
          sandbox: {runtime: bubblewrap, image: node}       ¦ bubblewrap takes no image
          limits: {memory: 4}                               ¦ must be at least 16m
          limits: {run_timeout: 0s}                         ¦ cannot be zero
          artifacts: {capture: ../x}                        ¦ not inside the checkout
          {version: 2, a_later_key: 1}                      ¦ only version 1
          """)
  void whatCannotBeEnforcedAsWrittenIsRefused(String text, String message) {
    assertThatThrownBy(() -> read("# line 1\n" + text))
        .isInstanceOf(InputError.class)
        .hasMessageStartingWith("p.yaml:2: ")
        .hasMessageContaining(message);
  }
}
