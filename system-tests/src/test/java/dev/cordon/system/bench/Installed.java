package dev.cordon.system.bench;

import dev.cordon.platform.json.Json;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Programs;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The command as a user has it: the launcher, the jars, and the class archives that it makes. */
record Installed(Path launcher, String cache) {
  private static Installed shared;

  /** It has started a server once, and has made both of its archives. */
  static Installed of(Rig rig) throws IOException {
    if (shared == null) {
      Path root = rig.folder("installed");
      Path bin = Files.createDirectory(root.resolve("bin"));
      String jars = Files.createDirectory(root.resolve("jars")).toString();
      Programs.run(Checkout.ROOT, "cp", "deploy/bin/cordon", bin.toString());
      for (Path jar : List.of(Checkout.CLI_JAR, Checkout.SERVER_JAR)) {
        Programs.run(root, "cp", "-R", jar.toString(), jar.resolveSibling("lib").toString(), jars);
      }
      Installed fresh = new Installed(bin.resolve("cordon"), rig.folder("cache").toString());
      Path home = rig.folder("home");
      fresh.up(home);
      fresh.run(home, "down");
      Wait.until("both archives are made", () -> fresh.archives() == 2);
      shared = fresh;
    }
    return shared;
  }

  Installed withoutArchives() {
    return new Installed(launcher, "");
  }

  String run(Path home, String... arguments) {
    List<String> command = new ArrayList<>(List.of("env", "CORDON_HOME=" + home));
    command.addAll(
        List.of("CORDON_CACHE=" + cache, "JAVA_HOME=" + System.getProperty("java.home")));
    command.add(launcher.toString());
    command.addAll(List.of(arguments));
    return Programs.run(home.getParent(), command.toArray(String[]::new));
  }

  Cordon up(Path home) throws IOException {
    run(home, "up", "--detach", "--port", "0");
    JsonNode server = Json.MAPPER.readTree(home.resolve("server.json"));
    String url = server.get("url").asString();
    return new Cordon(
        home,
        ProcessHandle.of(server.get("pid").asLong()).orElseThrow(),
        new Api(path -> url, Files.readString(home.resolve("token")).strip()));
  }

  /** All of a server that is in memory, the mapped archive and JDK included. */
  static double residentMegabytes(Cordon server) throws IOException {
    String status = Files.readString(Path.of("/proc/" + server.process().pid() + "/status"));
    return Long.parseLong(status.replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1")) * 1024 / 1e6;
  }

  private long archives() throws IOException {
    try (Stream<Path> folders = Files.list(Path.of(cache))) {
      return folders
          .flatMap(folder -> Stream.of(folder.resolve("cli.jsa"), folder.resolve("server.jsa")))
          .filter(Files::exists)
          .count();
    }
  }
}
