package dev.cordon.platform.limit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProxiesTest {
  private final Proxies proxies = Proxies.of("10.0.0.0/8, ::1").orElseThrow();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          192.0.2.9       | 198.51.100.1                    | 192.0.2.9
          10.0.0.1        | 198.51.100.1                    | 198.51.100.1
          10.0.0.1        | 192.0.2.1, 198.51.100.1, 10.1.1.1 | 198.51.100.1
          10.0.0.1        | 198.51.100.1:4711               | 198.51.100.1
          10.0.0.1        | 192.0.2.1, example.com          | 10.0.0.1
          10.0.0.1        | ''                              | 10.0.0.1
          0:0:0:0:0:0:0:1 | ::ffff:192.0.2.1                | 192.0.2.1
          10.0.0.1        | [2001:db8:0:1::7]:443           | 20010db800000001/64
          2001:db8:0:1::8 | 192.0.2.1                       | 20010db800000001/64
          """)
  void theClientIsTheLastHopThatIsNoProxyOfOurs(String peer, String forwarded, String client) {
    assertThat(proxies.clientOf(peer, List.of(forwarded))).isEqualTo(client);
  }

  @Test
  void byDefaultNobodyIsBelieved() {
    assertThat(Proxies.NONE.clientOf("127.0.0.1", List.of("192.0.2.1"))).isEqualTo("127.0.0.1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"proxy", "10.0.0.0/33", "10.0.0/8", "10.0.0.1,", "::1/x", "1.2.3.256", "a:b"})
  void aListWithAnythingElseIsRefused(String list) {
    assertThat(Proxies.of(list)).isEmpty();
  }
}
