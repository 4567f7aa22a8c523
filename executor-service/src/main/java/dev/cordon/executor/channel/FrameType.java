package dev.cordon.executor.channel;

import java.net.ProtocolException;

/** The kinds of frame, each with its payload. The guest's {@code wire.h} has the same numbers. */
public enum FrameType {
  /** Either way: bytes of a stream. */
  DATA(1),
  /** Either way: the sender has no more bytes. */
  END(2),
  /** Either way: how many more bytes may be sent. */
  CREDIT(3),
  /** Either way: the sender takes no more bytes. */
  CLOSE(4),

  /** To the guest, first: version, flags, limits, watched names. */
  SETUP(16),
  /** To the guest: flags, columns, rows, folder, words, variables. */
  START(17),
  /** To the guest: a signal's number. */
  SIGNAL(18),
  /** To the guest: columns, rows. */
  RESIZE(19),
  /** To the guest: a question's number, 1 to allow, the reason. */
  ANSWER(20),
  /** To the guest: nothing. */
  LIST(21),
  /** To the guest: a port. */
  CONNECT(22),
  /** To the guest: a port. */
  LISTEN(23),

  /** From the guest: flags for what its kernel can do. */
  READY(32),
  /** From the guest: a process id. */
  STARTED(33),
  /** From the guest: an errno, the reason. */
  FAILED(34),
  /** From the guest: an exit code. */
  EXITED(35),
  /** From the guest: nothing. */
  FINISHED(36),
  /** From the guest: 1 for memory, 2 for processes, 3 for processor time. */
  OVER_LIMIT(37),
  /** From the guest, for each exec: pid, parent, path, file, folder, words, 1 if cut short. */
  EXECS(38),
  /** From the guest: paths. */
  READS(39),
  /** From the guest: a question's number, an exec. */
  ASK(40),
  /** From the guest: a question's number. */
  WITHDRAWN(41),
  /** From the guest, for each process: command, pid, parent, words. */
  PROCESSES(42),
  /** From the guest: nothing. */
  OPENED(43),
  /** From the guest: the new stream's id, the command that connected or 0. */
  ACCEPTED(44);

  private static final FrameType[] ALL = values();
  private final int code;

  FrameType(int code) {
    this.code = code;
  }

  byte code() {
    return (byte) code;
  }

  static FrameType of(byte code) throws ProtocolException {
    for (FrameType type : ALL) {
      if (type.code == code) {
        return type;
      }
    }
    throw new ProtocolException("a frame of unknown type " + code);
  }
}
