package dev.cordon.gateway.preview;

import dev.cordon.gateway.link.Dial;
import dev.cordon.platform.http.Problem;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.ssl.SslHandler;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Asks a node, with its link's secret, to turn a connection into one to a preview's port. The node
 * takes the port from its own reading of the log.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Closing is all that a failure could lead to.
final class Tunnel extends SimpleChannelInboundHandler<HttpObject> {
  private static final int ANSWER_SECONDS = 20;

  private final Dial dial;
  private final Consumer<Channel> opened;
  private final Consumer<Problem> failed;
  private int status;
  private boolean isOpen;

  private Tunnel(Dial dial, Consumer<Channel> opened, Consumer<Problem> failed) {
    this.dial = dial;
    this.opened = opened;
    this.failed = failed;
  }

  /** Calls back once, on the loop: with a connection that has no HTTP handler, or a problem. */
  static void open(EventLoop loop, Dial dial, Consumer<Channel> opened, Consumer<Problem> failed) {
    Tunnel tunnel = new Tunnel(dial, opened, failed);
    Channel channel =
        new Bootstrap()
            .group(loop)
            .channel(NioSocketChannel.class)
            .handler(
                new ChannelInitializer<>() {
                  @Override
                  protected void initChannel(Channel node) {
                    dial.tls().ifPresent(engine -> node.pipeline().addLast(new SslHandler(engine)));
                    node.pipeline().addLast(new HttpClientCodec(), tunnel);
                  }
                })
            .connect(dial.uri().getHost(), dial.port())
            .channel();
    Future<?> deadline =
        loop.schedule(() -> tunnel.giveUp(channel), ANSWER_SECONDS, TimeUnit.SECONDS);
    channel
        .closeFuture()
        .addListener(
            closed -> {
              deadline.cancel(false);
              tunnel.closed();
            });
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    FullHttpRequest request =
        new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, dial.uri().getRawPath());
    request
        .headers()
        .set("Host", dial.uri().getRawAuthority())
        .set("Authorization", "Bearer " + dial.secret())
        .set("Connection", "Upgrade")
        .set("Upgrade", "cordon-tunnel");
    context.writeAndFlush(request);
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, HttpObject message) {
    if (message instanceof HttpResponse response) {
      status = response.status().code();
    }
    if (status != 101) {
      context.close();
    } else if (message instanceof LastHttpContent) {
      isOpen = true;
      context.pipeline().remove(this).remove(HttpClientCodec.class);
      opened.accept(context.channel());
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    context.close();
  }

  private void giveUp(Channel channel) {
    if (!isOpen) {
      channel.close();
    }
  }

  private void closed() {
    if (!isOpen) {
      failed.accept(
          Problem.unavailable(
              switch (status) {
                case 502 -> "Nothing listens on this preview's port in the sandbox.";
                case 429 -> "The sandbox has too many preview connections open.";
                case 409 -> "The run has no sandbox at the moment.";
                case 401 -> "The run's node does not accept the gateway's secret.";
                default -> "The run's node cannot be reached.";
              }));
    }
  }
}
