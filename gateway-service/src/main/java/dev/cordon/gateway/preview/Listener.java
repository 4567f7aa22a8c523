package dev.cordon.gateway.preview;

import dev.cordon.platform.duty.Threads;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.timeout.IdleStateHandler;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The port on which previews are served. */
@SuppressWarnings("FutureReturnValueIgnored") // Closing is all that a failure could lead to.
public final class Listener implements AutoCloseable {
  private static final int MAX_CONNECTIONS = 1024;
  private static final int IDLE_SECONDS = 600;

  private final EventLoopGroup loops =
      new MultiThreadIoEventLoopGroup(2, Threads.named("previews"), NioIoHandler.newFactory());
  private final Semaphore room = new Semaphore(MAX_CONNECTIONS);
  private final Channel socket;
  private final Site site;

  /** Listens on the first of the ports that is free. Without a site, names are on loopback. */
  public Listener(String address, List<Integer> ports, Optional<Site> named, Door door)
      throws IOException {
    ServerBootstrap server =
        new ServerBootstrap()
            .group(loops)
            .channel(NioServerSocketChannel.class)
            .option(ChannelOption.SO_REUSEADDR, true)
            .option(ChannelOption.AUTO_READ, false)
            .childHandler(
                new ChannelInitializer<>() {
                  @Override
                  protected void initChannel(Channel browser) {
                    welcome(browser, door);
                  }
                });
    socket = bind(server, address, ports, loops);
    site = named.orElse(Site.onLoopback(portOf(socket)));
    socket.config().setAutoRead(true);
  }

  public Site site() {
    return site;
  }

  public int port() {
    return portOf(socket);
  }

  @Override
  public void close() {
    loops.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly();
  }

  private void welcome(Channel browser, Door door) {
    if (!room.tryAcquire()) {
      browser.close();
      return;
    }
    browser.closeFuture().addListener(closed -> room.release());
    browser
        .pipeline()
        .addLast(new IdleStateHandler(true, 0, 0, IDLE_SECONDS, TimeUnit.SECONDS))
        .addLast(new HttpServerCodec(Wire.limits()))
        .addLast(new BrowserSide(browser, (host, path) -> door.enter(site, host, path)));
  }

  private static Channel bind(
      ServerBootstrap server, String address, List<Integer> ports, EventLoopGroup loops)
      throws IOException {
    for (int port : ports) {
      ChannelFuture bound = server.bind(address, port).awaitUninterruptibly();
      if (bound.isSuccess()) {
        return bound.channel();
      }
    }
    loops.shutdownGracefully(0, 0, TimeUnit.SECONDS);
    throw new IOException(
        "cannot use port "
            + ports.get(0)
            + " for previews; choose another with cordon.preview-port");
  }

  private static int portOf(Channel socket) {
    return ((InetSocketAddress) socket.localAddress()).getPort();
  }
}
