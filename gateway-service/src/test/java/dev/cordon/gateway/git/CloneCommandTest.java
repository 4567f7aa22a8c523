package dev.cordon.gateway.git;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.schemas.run.SandboxPath;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CloneCommandTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          git clone https://h/a/shop.git ! ! /home/user/shop
          'git' 'clone' 'https://h/a/shop.git' '--branch' 'dev' '--single-branch' '--depth' '1' 'a b' ! dev ! /home/user/a b
          git clone https://"$CORDON_LOGIN_1"@h/a/shop.git /tmp/x ! ! /tmp/x
          git clone "https://bot:${TOKEN}@h/a/shop.git" ~/x 2>&1 | tail ! ! /home/user/x
          git clone https://h/a/shop.git '~/x' ! ! /home/user/~/x
          mkdir -p w && cd w && GIT_TRACE=1 git -c a=b clone -b v1 https://h/a/shop.git . && ls ! v1 ! /home/user/w
          git -C /workspace clone --branch=dev https://h/a/shop.git project ! dev ! /workspace/project
          """)
  void aCloneIsReadFromItsCommand(String text, String ref, String folder) {
    CloneCommand clone = CloneCommand.in(text, SandboxPath.USER_HOME).orElseThrow();

    assertThat(clone.repo()).isEqualTo("https://h/a/shop.git");
    assertThat(clone.ref()).isEqualTo(Optional.ofNullable(ref));
    assertThat(clone.folder().value()).isEqualTo(folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git commit -m clone",
        "echo git clone https://h/r",
        "git clone --bare https://h/r",
        "git clone -n https://h/r",
        "git clone $URL r",
        "git clone https://h/r $(mktemp -d)",
        "cd $THERE && git clone https://h/r",
        "(cd a); git clone https://h/r",
        "git clone",
        ""
      })
  void whatIsNotPlainlyACheckoutIsNoClone(String text) {
    assertThat(CloneCommand.in(text, SandboxPath.USER_HOME)).isEmpty();
    assertThat(CloneCommand.isTried(text))
        .isEqualTo(text.contains("git clone") && !text.startsWith("echo"));
  }
}
