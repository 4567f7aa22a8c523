package dev.cordon.platform.http.door;

import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.ProblemAnswers;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Counts the requests under way, and once it is closed lets no new one in. */
public final class Drain extends HttpFilter {
  private volatile boolean stopping;
  private boolean closed;
  private int underWay;
  private int mcpCalls;

  static Problem refusal() {
    return Problem.unavailable("this process is stopping; try again");
  }

  /** From now on the process is not ready, though it still serves. */
  public void warn() {
    stopping = true;
  }

  public boolean isStopping() {
    return stopping;
  }

  public synchronized void close() {
    closed = true;
  }

  public synchronized int underWay() {
    return underWay;
  }

  /** Waits for the requests under way, and says how many are left. */
  public synchronized int await(Duration patience) throws InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    while (underWay > 0 && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
    return underWay;
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    boolean mcp = request.getRequestURI().equals("/mcp");
    if (stopping) {
      response.setHeader("Connection", "close");
    }
    if (!enter(mcp, request.getRemoteAddr().equals(request.getLocalAddr()))) {
      ProblemAnswers.write(refusal(), response);
      return;
    }
    try {
      chain.doFilter(request, response);
    } finally {
      leave(mcp);
    }
  }

  /** An MCP call that is under way does its work by requests to this same process. */
  private synchronized boolean enter(boolean mcp, boolean fromHere) {
    if (closed && (mcp || !fromHere || mcpCalls == 0)) {
      return false;
    }
    underWay++;
    mcpCalls += mcp ? 1 : 0;
    return true;
  }

  private synchronized void leave(boolean mcp) {
    underWay--;
    mcpCalls -= mcp ? 1 : 0;
    notifyAll();
  }
}
