package dev.cordon.standalone.home;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import org.junit.jupiter.api.Test;

class PortsTest {
  @Test
  void movingTheApiFreesTheOtherPorts() {
    assertThat(Ports.parse(List.of())).isEqualTo(Ports.DEFAULT);
    assertThat(Ports.parse(List.of("--port", "0"))).isEqualTo(new Ports(0, 0, 0));
    assertThat(Ports.parse(List.of("--port", "81", "--kafka-port", "82")))
        .isEqualTo(new Ports(81, 82, 0));
  }

  @Test
  void aPortOutOfRangeIsRefused() {
    assertThatThrownBy(() -> Ports.parse(List.of("--port", "65536")))
        .hasMessageContaining("0 to 65535");
  }

  @Test
  void aPortInUseIsNamedWithItsOption() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThatThrownBy(() -> new Ports(0, taken.getLocalPort(), 0).available())
          .hasMessageContaining("port " + taken.getLocalPort() + " for Kafka")
          .hasMessageContaining("--kafka-port");
    }
  }
}
