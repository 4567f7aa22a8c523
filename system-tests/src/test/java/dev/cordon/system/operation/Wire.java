package dev.cordon.system.operation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** Plain connections to a port on loopback, for what an HTTP client would not send. */
final class Wire implements AutoCloseable {
  private final int port;
  private final List<Socket> sockets = new ArrayList<>();

  Wire(String url) {
    port = URI.create(url).getPort();
  }

  Socket connect() throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
    sockets.add(socket);
    socket.setSoTimeout(60_000);
    return socket;
  }

  /** Sends the head of a request, and leaves the connection open. */
  Socket begin(String request, String... headers) throws IOException {
    Socket socket = connect();
    StringBuilder head = new StringBuilder(request + " HTTP/1.1\r\n");
    head.append("Host: 127.0.0.1\r\nConnection: close\r\n");
    for (String header : headers) {
      head.append(header).append("\r\n");
    }
    write(socket, head + "\r\n");
    return socket;
  }

  /** The whole answer, head and body. */
  String ask(String request, String... headers) throws IOException {
    return answer(begin(request, headers));
  }

  static void write(Socket socket, String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(ISO_8859_1));
  }

  /** A server that refuses may close with bytes unread, which resets the connection. */
  static String answer(Socket socket) throws IOException {
    StringBuilder answer = new StringBuilder();
    try (socket) {
      socket.setSoTimeout(60_000);
      InputStream in = socket.getInputStream();
      byte[] piece = new byte[8192];
      for (int length = in.read(piece); length >= 0; length = in.read(piece)) {
        answer.append(new String(piece, 0, length, ISO_8859_1));
        if (answer.toString().matches("(?s)HTTP/1.1 [45].*\r\n\r\n.*}\n.*")) {
          break; // The server may wait for a body that it has refused.
        }
      }
    } catch (SocketException reset) {
      return answer.toString();
    }
    return answer.toString();
  }

  static boolean isClosedByServer(Socket socket) throws IOException {
    socket.setSoTimeout(1);
    try {
      return socket.getInputStream().read() < 0;
    } catch (SocketTimeoutException stillOpen) {
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
