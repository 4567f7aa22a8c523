package dev.cordon.executor.channel;

import java.net.ProtocolException;

/**
 * What a guest's messages with one id go to. One thread serves every sandbox, so neither call may
 * block.
 */
public interface Endpoint {
  /** Throwing ends the channel, and with it the sandbox. */
  void receive(Message message) throws ProtocolException;

  /** The channel has ended. */
  void disconnected(String reason);
}
