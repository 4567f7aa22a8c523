package dev.cordon.platform.http;

import dev.cordon.platform.identity.Credentials;
import dev.cordon.platform.identity.Token;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.time.Duration;

/**
 * Ends a request that outlasts its token. Whatever the route, the token is looked at again before
 * bytes pass in either direction, so streams, uploads and long waits need no check of their own.
 */
public final class TokenWatch extends HttpFilter {
  private static final Duration EVERY = Duration.ofSeconds(1);

  private final transient Credentials credentials;

  public TokenWatch(Credentials credentials) {
    this.credentials = credentials;
  }

  /** Lets a request that may end its own token still be answered. */
  public static void release(HttpServletRequest request) {
    request.removeAttribute(TokenCheck.TOKEN);
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    Watch watch = new Watch(request);
    chain.doFilter(
        new HttpServletRequestWrapper(request) {
          @Override
          public ServletInputStream getInputStream() throws IOException {
            return new In(super.getInputStream(), watch);
          }
        },
        new HttpServletResponseWrapper(response) {
          @Override
          public ServletOutputStream getOutputStream() throws IOException {
            watch.check();
            return new Out(super.getOutputStream(), watch);
          }
        });
  }

  private final class Watch {
    private final HttpServletRequest request;
    private volatile long checked = System.nanoTime();

    Watch(HttpServletRequest request) {
      this.request = request;
    }

    /** It fails only once, so that the refusal itself can be written. */
    void check() throws IOException {
      long now = System.nanoTime();
      if (now - checked > EVERY.toNanos()
          && request.getAttribute(TokenCheck.TOKEN) instanceof Token token) {
        release(request);
        TokenCheck.requireActive(credentials.tokens(), token);
        request.setAttribute(TokenCheck.TOKEN, token);
        checked = now;
      }
    }
  }

  private static final class In extends ServletInputStream {
    private final ServletInputStream in;
    private final Watch watch;

    In(ServletInputStream in, Watch watch) {
      this.in = in;
      this.watch = watch;
    }

    @Override
    public int read() throws IOException {
      int read = in.read();
      watch.check();
      return read;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int read = in.read(bytes, offset, length);
      watch.check();
      return read;
    }

    @Override
    public int available() throws IOException {
      return in.available();
    }

    @Override
    public boolean isFinished() {
      return in.isFinished();
    }

    @Override
    public boolean isReady() {
      return in.isReady();
    }

    @Override
    public void setReadListener(ReadListener listener) {
      in.setReadListener(listener);
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }

  private static final class Out extends ServletOutputStream {
    private final ServletOutputStream out;
    private final Watch watch;

    Out(ServletOutputStream out, Watch watch) {
      this.out = out;
      this.watch = watch;
    }

    @Override
    public void write(int one) throws IOException {
      watch.check();
      out.write(one);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      watch.check();
      out.write(bytes, offset, length);
    }

    @Override
    public void flush() throws IOException {
      out.flush();
    }

    @Override
    public boolean isReady() {
      return out.isReady();
    }

    @Override
    public void setWriteListener(WriteListener listener) {
      out.setWriteListener(listener);
    }

    @Override
    public void close() throws IOException {
      out.close();
    }
  }
}
