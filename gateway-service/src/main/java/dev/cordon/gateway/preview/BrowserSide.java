package dev.cordon.gateway.preview;

import dev.cordon.platform.http.Problem;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.util.ReferenceCountUtil;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Takes one request from a browser and sends it to the sandbox. Each side is read only while the
 * other can be written, so a slow reader slows its sender and fills no memory. Both sides run on
 * one thread.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Closing is all that a failure could lead to.
final class BrowserSide extends ChannelInboundHandlerAdapter {
  private static final Duration TIME_TO_ASK = Duration.ofSeconds(30);
  private static final long CHECK_MS = 250;

  private final Channel browser;
  private final BiFunction<String, String, CompletableFuture<Visit>> door;
  private final long connectedAt = System.nanoTime();

  /** What had been read already when reading stopped for the tunnel to open. */
  private final Deque<Object> early = new ArrayDeque<>();

  private @Nullable Visit visit;
  private @Nullable Channel node;
  private boolean asked;
  private boolean refused;

  BrowserSide(Channel browser, BiFunction<String, String, CompletableFuture<Visit>> door) {
    this.browser = browser;
    this.door = door;
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    Future<?> checks =
        browser
            .eventLoop()
            .scheduleWithFixedDelay(this::check, CHECK_MS, CHECK_MS, TimeUnit.MILLISECONDS);
    browser.closeFuture().addListener(closed -> checks.cancel(false));
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (refused) {
      ReferenceCountUtil.release(message);
    } else if (Wire.isUnreadable(message) || (asked && message instanceof HttpRequest)) {
      ReferenceCountUtil.release(message);
      refuse(Problem.badInput("The request is not one HTTP request within the limits."));
    } else if (message instanceof HttpRequest request) {
      try {
        begin(request);
      } catch (Problem problem) {
        refuse(problem);
      }
    } else if (node == null) {
      early.add(message);
    } else {
      Wire.pass(message, node);
    }
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    if (node != null) {
      node.config().setAutoRead(browser.isWritable());
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    early.forEach(ReferenceCountUtil::release);
    early.clear();
    if (node != null) {
      Wire.finish(node);
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof IdleStateEvent) {
      browser.close();
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    browser.close();
  }

  private void begin(HttpRequest request) {
    List<String> hosts = request.headers().getAll("Host");
    if (hosts.size() != 1 || !request.uri().startsWith("/")) {
      throw Problem.badInput("A request needs one Host header and a path.");
    }
    if (request.headers().contains("Service-Worker")) {
      throw Problem.forbidden("A service worker would outlast the preview, so none is served.");
    }
    asked = true;
    browser.config().setAutoRead(false);
    door.apply(hosts.get(0), request.uri())
        .whenCompleteAsync(
            (admitted, failure) -> {
              if (failure == null) {
                open(request, admitted);
              } else {
                browser
                    .config()
                    .setAutoRead(true); // Closing on unread bytes would lose the answer.
                refuse(
                    failure.getCause() instanceof Problem problem
                        ? problem
                        : Problem.unavailable("The gateway failed: " + failure.getMessage()));
              }
            },
            browser.eventLoop());
  }

  private void open(HttpRequest request, Visit admitted) {
    if (refused || !browser.isActive()) {
      return;
    }
    visit = admitted;
    Tunnel.open(
        browser.eventLoop(),
        admitted.tunnel(),
        opened -> send(request, admitted, opened),
        this::refuse);
  }

  private void send(HttpRequest request, Visit admitted, Channel opened) {
    if (refused || !browser.isActive()) {
      opened.close();
      return;
    }
    boolean webSocket = request.headers().containsValue("Upgrade", "websocket", true);
    boolean readsChunks = request.protocolVersion().equals(HttpVersion.HTTP_1_1);
    admitted.devTools().ifPresent(devTools -> devTools.inward(request));
    admitted.crossing().inward(request.headers(), webSocket);
    node = opened;
    opened.pipeline().addLast(new HttpClientCodec(Wire.limits(), false, false));
    admitted
        .devTools()
        .ifPresent(devTools -> opened.pipeline().addLast(new DevToolsSide(devTools)));
    opened
        .pipeline()
        .addLast(new SandboxSide(browser, admitted.crossing(), webSocket, readsChunks));
    browser.config().setAutoRead(true);
    opened.writeAndFlush(request);
    while (!early.isEmpty()) {
      Wire.pass(early.remove(), opened);
    }
  }

  /** Once the sandbox has the request it may be answering, so then the connection just ends. */
  private void refuse(Problem problem) {
    if (!refused && node == null) {
      browser.write(Wire.pageOf(problem));
    }
    refused = true;
    Wire.finish(browser);
  }

  private void check() {
    if (visit == null
        ? System.nanoTime() - connectedAt > TIME_TO_ASK.toNanos()
        : !visit.goesOn().getAsBoolean()) {
      if (node != null) {
        node.close();
      }
      browser.close();
    }
  }
}
