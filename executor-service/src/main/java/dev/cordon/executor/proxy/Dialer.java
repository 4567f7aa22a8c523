package dev.cordon.executor.proxy;

import dev.cordon.executor.wire.HttpReader;
import dev.cordon.executor.wire.HttpWriter;
import dev.cordon.executor.wire.StreamSocket;
import dev.cordon.executor.wire.Trust;
import dev.cordon.platform.network.Target;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpVersion;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Resolves a name once, checks every address, and connects to one of those that it checked. */
public final class Dialer implements AutoCloseable {
  private static final int PATIENCE_MILLIS = 15_000;

  /** The node's network. */
  public interface Network {
    Network REAL = new Network() {};

    default List<InetAddress> resolve(String host) throws UnknownHostException {
      return List.of(InetAddress.getAllByName(host));
    }

    default void connect(Socket socket, InetSocketAddress address) throws IOException {
      socket.connect(address, PATIENCE_MILLIS);
    }
  }

  /** A connection, and the node's proxy if plain requests on it go to that. */
  record Line(StreamSocket socket, Optional<URI> proxy) {}

  private final Network network;
  private final NodeProxy nodeProxy;
  private final Trust trust;
  private final Set<Socket> open = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  public Dialer(Network network, NodeProxy nodeProxy, Trust trust) {
    this.network = network;
    this.nodeProxy = nodeProxy;
    this.trust = trust;
  }

  /** A connection for bytes that the proxy does not read. */
  StreamSocket tunnel(Destination to) throws IOException {
    return dial(to, false).socket();
  }

  /** A connection for requests, with the server's certificate verified. */
  Line requests(Destination to) throws IOException {
    return dial(to, true);
  }

  /** Breaks every connection. */
  @Override
  public void close() throws IOException {
    closed = true;
    for (Socket socket : open) {
      socket.close();
    }
  }

  private Line dial(Destination to, boolean http) throws IOException {
    boolean plain = http && !to.secure();
    Optional<URI> proxy =
        to.address().equals(to.target()) ? nodeProxy.to(to.address(), plain) : Optional.empty();
    List<InetAddress> addresses = checked(to, proxy.isPresent());
    proxy = proxy.filter(unused -> addresses.stream().noneMatch(InetAddress::isLoopbackAddress));
    Target next = proxy.map(Target::of).orElse(to.address());
    Socket socket =
        connect(proxy.isPresent() ? network.resolve(next.host()) : addresses, next.port());
    try {
      socket.setSoTimeout(PATIENCE_MILLIS);
      StreamSocket stream = StreamSocket.over(socket);
      if (proxy.isPresent() && !plain) {
        askForTunnel(stream, proxy.get(), to.address());
      }
      stream = http && to.secure() ? trust.secure(stream, to.target()) : stream;
      socket.setSoTimeout(0);
      return new Line(stream, proxy.filter(unused -> plain));
    } catch (IOException | RuntimeException e) {
      socket.close();
      throw e;
    }
  }

  private List<InetAddress> checked(Destination to, boolean proxied) throws IOException {
    String host = to.address().host();
    List<InetAddress> addresses;
    try {
      addresses = network.resolve(host);
    } catch (UnknownHostException e) {
      if (proxied) {
        return List.of(); // Behind a proxy, a node often cannot resolve outside names.
      }
      throw new IOException("the node cannot resolve " + host, e);
    }
    for (InetAddress address : addresses) {
      Reach reach = Reach.of(address);
      if (reach.compareTo(to.reach()) > 0) {
        throw new Refused(
            "network.private",
            reach == Reach.PRIVATE
                ? "%s has a private address. This rule under network.allow would allow it: {host: \"%s\", private: true}"
                    .formatted(host, to.address())
                : host
                    + " has a link-local or reserved address. Only a rule whose host or connect_to is that address allows it.");
      }
    }
    return addresses;
  }

  private Socket connect(List<InetAddress> addresses, int port) throws IOException {
    IOException failure = new IOException("there is no address to connect to");
    open.removeIf(Socket::isClosed);
    for (InetAddress address : addresses) {
      Socket socket = new Socket(java.net.Proxy.NO_PROXY);
      open.add(socket);
      try {
        if (closed) {
          throw new IOException("the sandbox is gone");
        }
        network.connect(socket, new InetSocketAddress(address, port));
        socket.setTcpNoDelay(true);
        socket.setKeepAlive(true);
        return socket;
      } catch (IOException e) {
        socket.close();
        failure = e;
      }
    }
    throw failure;
  }

  private static void askForTunnel(StreamSocket socket, URI proxy, Target target)
      throws IOException {
    HttpRequest request =
        new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.CONNECT, target.toString());
    NodeProxy.logIn(proxy, request.headers().set("Host", target.toString()));
    HttpWriter.ofRequests(socket.getOutputStream()).write(request, InputStream.nullInputStream());
    try (HttpReader reader = HttpReader.ofResponses(socket.getInputStream(), () -> true)) {
      int status = reader.head().map(head -> ((HttpResponse) head).status().code()).orElse(0);
      if (status / 100 != 2) {
        throw new IOException("the node's own proxy answered " + status);
      }
    }
  }
}
