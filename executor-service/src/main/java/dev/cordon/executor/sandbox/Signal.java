package dev.cordon.executor.sandbox;

/** The signals that a command can be sent, beside being killed. */
public enum Signal {
  HUP(1),
  INT(2),
  QUIT(3),
  USR1(10),
  USR2(12),
  TERM(15),
  CONT(18),
  STOP(19);

  private final int number;

  Signal(int number) {
    this.number = number;
  }

  /** Its number on Linux. */
  public int number() {
    return number;
  }
}
