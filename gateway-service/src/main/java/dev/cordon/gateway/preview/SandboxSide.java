package dev.cordon.gateway.preview;

import dev.cordon.platform.http.Problem;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;

/** Gives a browser the sandbox's one answer, or after a WebSocket handshake, all its bytes. */
@SuppressWarnings("FutureReturnValueIgnored") // Closing is all that a failure could lead to.
final class SandboxSide extends ChannelInboundHandlerAdapter {
  private static final int SWITCHING = 101;

  private final Channel browser;
  private final Crossing crossing;
  private final boolean webSocket;
  private final boolean readsChunks;

  /** The status of the answer that is being passed on, or 0 between answers. */
  private int status;

  private boolean over;

  SandboxSide(Channel browser, Crossing crossing, boolean webSocket, boolean readsChunks) {
    this.browser = browser;
    this.crossing = crossing;
    this.webSocket = webSocket;
    this.readsChunks = readsChunks;
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (over || Wire.isUnreadable(message) || isUnaskedSwitch(message)) {
      ReferenceCountUtil.release(message);
      end(context);
    } else if (message instanceof HttpResponse response) {
      begin(response);
    } else {
      Wire.pass(message, browser);
      if (message instanceof LastHttpContent) {
        afterAnswer(context);
      }
    }
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    browser.config().setAutoRead(context.channel().isWritable());
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    end(context);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    end(context);
  }

  private boolean isUnaskedSwitch(Object message) {
    return message instanceof HttpResponse response
        && response.status().code() == SWITCHING
        && !(webSocket && response.headers().contains("Sec-WebSocket-Accept"));
  }

  private void begin(HttpResponse response) {
    status = response.status().code();
    response.setProtocolVersion(HttpVersion.HTTP_1_1);
    if (status < 200 && status != SWITCHING) {
      response.headers().clear();
    } else {
      crossing.outward(response.headers(), status == SWITCHING);
    }
    if (!readsChunks) {
      response.headers().remove("Transfer-Encoding");
    }
    browser.writeAndFlush(response);
  }

  private void afterAnswer(ChannelHandlerContext context) {
    if (status == SWITCHING) {
      browser.pipeline().remove(HttpServerCodec.class);
      context.pipeline().remove(HttpClientCodec.class);
    } else if (status < 200) {
      status = 0;
    } else {
      end(context);
    }
  }

  private void end(ChannelHandlerContext context) {
    if (!over) {
      over = true;
      if (status == 0) {
        String detail = "Port " + crossing.port() + " in the sandbox gave no HTTP answer.";
        browser.write(Wire.pageOf(new Problem(502, "bad_answer", detail)));
      }
      Wire.finish(browser);
      context.close();
    }
  }
}
