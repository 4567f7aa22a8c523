package dev.cordon.system.harness;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The checkout that is being tested. */
public final class Checkout {
  public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  public static final Path SERVER_JAR = ROOT.resolve("standalone/target/cordon-standalone.jar");

  private Checkout() {}

  /** The start of a command line for a JVM that starts quickly. */
  public static List<String> java(String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx768m"));
    command.addAll(List.of(arguments));
    return command;
  }
}
