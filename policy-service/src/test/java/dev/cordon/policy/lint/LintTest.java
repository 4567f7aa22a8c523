package dev.cordon.policy.lint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.policy.file.BuiltIns;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LintTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          commands: {auto_allow: [git push origin], deny: [git push]}                # shadowed git push origin
          commands: {auto_allow: [npm i left-pad], require_approval: [npm install]}  # shadowed npm i left-pad
          commands: {require_approval: [rm -rf build], deny: [rm]}                   # shadowed rm -rf build
          commands: {auto_allow: [ls, ls -l]}                                        # shadowed ls -l
          commands: {deny: [git push, git push --force]}                             # shadowed git push --force
          commands: {default: auto_allow, auto_allow: [ls]}                          # shadowed ls
          commands: {auto_allow: [python3]}                                          # wide python3
          commands: {auto_allow: [npm run]}                                          # wide npm run
          commands: {auto_allow: [git branch]}                                       # wide git branch
          commands: {auto_allow: [rm build.log]}                                     # wide rm build.log
          network: {allow: [a.example.com], deny: ["*.example.com"]}                 # shadowed a.example.com
          network: {allow: [a.example.com, "*.example.com"]}                         # shadowed a.example.com
          network: {allow: ["*.github.io"]}                                          # wide *.github.io
          network: {allow: [github.com]}                                             # wide github.com
          network: {allow: [{host: a.example.com, purpose: docs}]}                   # wide a.example.com
          network: {default: allow}                                                  # wide allow
          packages: {install_scripts: deny, trusted_scripts: ["es*"]}                # wide es*
          packages: {trusted_scripts: [esbuild]}                                     # shadowed esbuild
          secrets: {expose: [{name: KEY, commands: [node]}]}                         # wide KEY
          workspace: {writable_paths: [docs/api], readonly_paths: [docs]}            # shadowed docs/api
          """)
  void aRuleIsNamedForItsFault(String policy, String expected) {
    assertThat(Lint.of("policy.yaml", policy))
        .extracting(remark -> remark.kind() + " " + remark.rule())
        .containsExactly(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{}",
        "commands: {auto_allow: [npm test, git status], require_approval: [npm install], deny: [git push]}",
        "commands: {auto_allow: [git branch], deny: [git branch -D]}",
        "commands: {auto_allow: [pip install -r a.txt], require_approval: [{rule: pip install, except: [pip install -r *]}]}",
        "network: {allow: [a.example.com], deny: [{host: a.example.com, paths: [/admin/**]}]}",
        "network: {allow: [{host: github.com, methods: [GET]}, preset:npm]}"
      })
  void aSoundPolicyGetsNoRemark(String policy) {
    assertThat(Lint.of("policy.yaml", policy)).isEmpty();
  }

  @Test
  void noBuiltInPolicyHasAShadowedRule() {
    assertThat(BuiltIns.NAMES)
        .flatExtracting(name -> Lint.of(name, BuiltIns.source(name).orElseThrow()))
        .noneMatch(remark -> remark.kind() == Remark.Kind.shadowed);
  }

  @Test
  void aRemarkHasItsRulesLine() {
    assertThat(Lint.of("policy.yaml", "commands:\n  auto_allow:\n    - ls\n    - python3\n"))
        .extracting(Remark::line)
        .containsExactly(4);
  }
}
