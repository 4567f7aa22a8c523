package dev.cordon.cli.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.cli.client.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "=1+1",
        "+1",
        "-1+2",
        "@acme/ui",
        "  =1+1",
        "\uff1d1+1",
        "0012345678",
        "1234e56789",
        "1.10",
        "SEP-12",
        "TRUE"
      })
  void whatASpreadsheetWouldInterpretIsMarkedAsText(String text) {
    assertThat(Csv.cell(Json.of(text))).isEqualTo("\"'" + text + "\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"SHOP-123", "a=b", "a, b", "npm:@acme/ui@1.0.0", "2030-01-01T00:00:00Z", "größe"})
  void otherTextIsOnlyQuoted(String text) {
    assertThat(Csv.cell(Json.of(text))).isEqualTo('"' + text + '"');
  }

  @Test
  void noTextStartsAnotherCellOrRow() {
    assertThat(Csv.cell(Json.of("a\",=1\r\n=2\t=3;=4"))).isEqualTo("\"a\"\",=1\\r\\n=2\\t=3;'=4\"");
  }

  @Test
  void aNumberStaysANumber() {
    assertThat(Csv.cell(Json.of(12))).isEqualTo("12");
    assertThat(Csv.cell(Json.NULL)).isEmpty();
  }
}
