package dev.cordon.executor.guest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.executor.conformance.Programs;
import org.junit.jupiter.api.Test;

/** Runs the property tests that are written in C, under AddressSanitizer. */
class GuestParserTest {
  @Test
  void itsParsersStayWithinTheirInput() {
    assertThat(
            Programs.run(
                new ProcessBuilder(
                    Programs.sanitizedTest(
                            "wire_test", "wire", "process", "channel", "loop", "fail")
                        .toString())))
        .isEqualTo("ok\n");
  }

  @Test
  void itActsOnlyOnWellFormedRequests() {
    assertThat(
            Programs.run(
                new ProcessBuilder(
                    Programs.sanitizedTest("requests_test", "wire", "requests").toString())))
        .isEqualTo("ok\n");
  }
}
