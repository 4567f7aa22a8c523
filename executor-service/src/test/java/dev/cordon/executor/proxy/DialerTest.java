package dev.cordon.executor.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.executor.wire.Trust;
import dev.cordon.platform.network.Target;
import io.netty.util.NetUtil;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The network is a fake: nothing but a loopback server of the test's own is ever dialled. */
class DialerTest {
  private static final Target HOST = new Target("a.test", 443);

  private final List<InetSocketAddress> dialled = new ArrayList<>();
  private int lookUps;

  private Dialer dialer(Map<String, String> environment, int ownPort, String... addresses)
      throws IOException {
    return new Dialer(
        new Dialer.Network() {
          @Override
          public List<InetAddress> resolve(String host) {
            lookUps++;
            return Stream.of(host.equals(HOST.host()) ? addresses : new String[] {host})
                .map(NetUtil::createInetAddressFromIpAddressString)
                .toList();
          }

          @Override
          public void connect(Socket socket, InetSocketAddress address) throws IOException {
            dialled.add(address);
            if (!address.equals(new InetSocketAddress(InetAddress.getLoopbackAddress(), ownPort))) {
              throw new IOException("not dialled");
            }
            socket.connect(address);
          }
        },
        NodeProxy.of(environment),
        new Trust(List.of()));
  }

  @ParameterizedTest
  @CsvSource({
    "203.0.113.9,PUBLIC",
    "2001:db8::1,PUBLIC",
    "10.1.2.3,PRIVATE",
    "172.31.0.1,PRIVATE",
    "192.168.0.1,PRIVATE",
    "127.0.0.2,PRIVATE",
    "100.64.0.1,PRIVATE",
    "::1,PRIVATE",
    "fd12::1,PRIVATE",
    "::ffff:10.0.0.1,PRIVATE",
    "64:ff9b::a00:1,PRIVATE",
    "2002:7f00:1::,PRIVATE",
    "169.254.169.254,ANY",
    "::ffff:169.254.169.254,ANY",
    "fd00:ec2::254,ANY",
    "fe80::1,ANY",
    "0.0.0.0,ANY",
    "::,ANY",
    "224.0.0.1,ANY"
  })
  void anAddressIsDialledOnlyUnderARuleThatReachesIt(String address, Reach needed)
      throws IOException {
    for (Reach reach : Reach.values()) {
      dialled.clear();
      Dialer dialer = dialer(Map.of(), 1, "203.0.113.1", address);
      boolean refused = reach.compareTo(needed) < 0;
      assertThatThrownBy(() -> dialer.tunnel(new Destination(HOST, true, HOST, reach)))
          .isExactlyInstanceOf(refused ? Refused.class : IOException.class);
      assertThat(dialled).hasSize(refused ? 0 : 2);
    }
  }

  @Test
  void theAddressThatWasCheckedIsTheOneDialled() throws IOException {
    Dialer dialer =
        dialer(Map.of("HTTPS_PROXY", "127.0.0.1:9", "NO_PROXY", "other, .test"), 1, "203.0.113.1");
    assertThatThrownBy(() -> dialer.tunnel(new Destination(HOST, true, HOST, Reach.PUBLIC)))
        .hasMessage("not dialled");
    assertThat(lookUps).isEqualTo(1);
    assertThat(dialled).containsExactly(new InetSocketAddress("203.0.113.1", 443));
  }

  @Test
  void theNodesOwnProxyIsAskedWithItsLogin() throws Exception {
    try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      CompletableFuture<List<String>> asked =
          CompletableFuture.supplyAsync(
              () -> {
                try (Socket client = proxy.accept()) {
                  List<String> head =
                      new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
                          .lines()
                          .takeWhile(line -> !line.isEmpty())
                          .toList();
                  client
                      .getOutputStream()
                      .write("HTTP/1.1 200 OK\r\n\r\nfirst bytes".getBytes(UTF_8));
                  return head;
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              });
      try (Dialer dialer =
          dialer(
              Map.of("https_proxy", "http://me:p%40ss@127.0.0.1:" + proxy.getLocalPort()),
              proxy.getLocalPort(),
              "203.0.113.1")) {
        assertThat(dialer.tunnel(new Destination(HOST, true, HOST, Reach.PUBLIC)).getInputStream())
            .hasContent("first bytes");
      }
      assertThat(asked.get())
          .contains("CONNECT a.test:443 HTTP/1.1", "Proxy-Authorization: Basic bWU6cEBzcw==");
    }
  }

  @Test
  void anOpenConnectionHasNoTimeOut() throws IOException {
    List<Socket> sockets = new ArrayList<>();
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Dialer dialer =
            new Dialer(
                new Dialer.Network() {
                  @Override
                  public void connect(Socket socket, InetSocketAddress address) throws IOException {
                    sockets.add(socket);
                    socket.connect(server.getLocalSocketAddress());
                  }
                },
                NodeProxy.of(Map.of()),
                new Trust(List.of()))) {
      dialer.requests(
          new Destination(HOST, false, new Target("127.0.0.1", server.getLocalPort()), Reach.ANY));
      assertThat(sockets.get(0).getSoTimeout()).isZero();
    }
  }
}
