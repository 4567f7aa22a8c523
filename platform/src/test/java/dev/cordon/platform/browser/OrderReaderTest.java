package dev.cordon.platform.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrderReaderTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          navigate | {url: "https://me:pw@Shop.test:8443/a/b?token=t#x"} | https://Shop.test:8443/a/b
          navigate | {url: "http://me:p@ss@[::1]:3000?q=a@b"}            | http://[::1]:3000
          navigate | {url: "about:blank"}                                | about:blank
          type     | {text: hunter2, selector: "#password"}              | #password
          press    | {key: h}                                            | a character
          press    | {key: Shift+h}                                      | a character
          press    | {key: Space}                                        | a character
          press    | {key: "+"}                                          | a character
          press    | {key: Shift+Control+z}                              | Control+Shift+z
          press    | {key: Enter}                                        | Enter
          """)
  void theRecordHoldsNothingThatMayBeAPassword(String verb, String body, String target) {
    assertThat(read(verb, body).target()).isEqualTo(target);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          navigate   | {url: "javascript:alert(1)"} | must start with http://
          navigate   | {url: "localhost:3000"}      | must start with http://
          click      | {selector: a, x: 1, y: 1}    | either
          click      | {x: 1}                       | has no
          press      | {key: Ctrl+a}                | Control
          press      | {key: hunter2}               | one character
          scroll     | {}                           | pixels
          screenshot | {viewport: 9000x9000}        | from 200 to 4000
          """)
  void aBadOrderSaysWhy(String verb, String body, String words) {
    assertThatThrownBy(() -> read(verb, body))
        .isInstanceOf(InputError.class)
        .hasMessageContaining(words)
        .hasMessageNotContaining("hunter");
  }

  private static BrowserOrder read(String verb, String body) {
    return OrderReader.read(verb, Document.parse("request", body));
  }
}
