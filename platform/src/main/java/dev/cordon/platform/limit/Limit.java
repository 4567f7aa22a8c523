package dev.cordon.platform.limit;

import java.util.Locale;

/** The limits that an operator can set. Each process counts for itself. */
public enum Limit {
  /** A minute, for each caller. */
  REQUESTS(60_000),
  /** At once, for each caller: 200 sandboxes, each with a stream and a call by MCP, take 600. */
  OPEN_REQUESTS(1000),
  /** A minute, for each address, of those that prove no caller. */
  ANONYMOUS(1200),
  /** At once, likewise. */
  OPEN_ANONYMOUS(100),
  /** Steps of signing in a minute, for each address. */
  SIGN_INS(300),
  /** A minute, for each address. */
  WEBHOOKS(1200),
  /** At once, in all. */
  CONNECTIONS(8192),
  /** How long a client may stay silent, and how long a document may take to arrive. */
  IDLE_SECONDS(60);

  private final int usual;

  Limit(int usual) {
    this.usual = usual;
  }

  public int usual() {
    return usual;
  }

  public String setting() {
    return "limits." + name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
