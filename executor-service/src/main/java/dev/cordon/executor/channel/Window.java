package dev.cordon.executor.channel;

import java.net.ProtocolException;

/** The credit of one stream from the guest: it may send more only as what it sent is consumed. */
public final class Window {
  static final int SIZE = 256 << 10;
  private static final int FRAME_COST = 64;

  /** A guest empties a pipe without credit, when a shell exits and when its command finishes. */
  static final int SLACK = (2 << 20) + SIZE;

  private final Channel channel;
  private final int id;
  private int outstanding;
  private int consumed;

  public Window(Channel channel, int id) {
    this.channel = channel;
    this.id = id;
  }

  public synchronized void received(int bytes) throws ProtocolException {
    outstanding += bytes + FRAME_COST;
    if (outstanding > SIZE + SLACK) {
      throw new ProtocolException("data without credit");
    }
  }

  public synchronized void consumed(int bytes) {
    consumed += bytes + FRAME_COST;
    if (consumed >= SIZE / 4) {
      channel.send(new Frame(FrameType.CREDIT, id).number(consumed));
      outstanding -= consumed;
      consumed = 0;
    }
  }
}
