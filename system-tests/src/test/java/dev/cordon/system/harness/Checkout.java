package dev.cordon.system.harness;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The checkout that is being tested. */
public final class Checkout {
  public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  public static final Path SERVER_JAR = ROOT.resolve("standalone/target/cordon-standalone.jar");
  public static final Path CLI_JAR = ROOT.resolve("cli/target/cordon-cli.jar");

  private Checkout() {}

  /** The start of a command line for a JVM that starts quickly. */
  public static List<String> java(String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx768m"));
    for (Path jar : List.of(SERVER_JAR, CLI_JAR)) {
      if (List.of(arguments).contains(jar.toString())) {
        command.add(ClassArchive.option(jar));
      }
    }
    command.addAll(List.of(arguments));
    return command;
  }

  /** The command line for a class of the server's. */
  public static List<String> server(String main, String... arguments) {
    List<String> command = java("-cp", SERVER_JAR.toString(), main);
    command.addAll(List.of(arguments));
    return command;
  }
}
