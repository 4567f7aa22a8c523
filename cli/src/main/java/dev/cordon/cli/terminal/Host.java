package dev.cordon.cli.terminal;

/** The system that the client runs on. */
public final class Host {
  private Host() {}

  public static boolean isWindows() {
    return System.getProperty("os.name").startsWith("Windows");
  }

  static boolean isLinux() {
    return System.getProperty("os.name").equals("Linux");
  }
}
