package dev.cordon.system.cluster;

import dev.cordon.system.harness.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.util.FileSystemUtils;

/** PostgreSQL on loopback, with one user who needs a password. */
public final class Postgres implements AutoCloseable {
  public static final String USER = "cordon";

  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  private final String password = UUID.randomUUID().toString();
  private final int port = Port.free();
  private final Path folder = Files.createTempDirectory("cordon-postgres");
  private final Daemon daemon;

  /** Returns once it takes connections. */
  public Postgres() throws IOException {
    Path data = folder.resolve("data");
    Path secret = Files.writeString(folder.resolve("password"), password);
    if (ROOT) {
      Programs.run(folder, "chown", "-R", "nobody", ".");
    }
    // A collation that differs from SQLite's, as a team's database may have.
    List<String> init =
        command(
            "initdb",
            "--pgdata=" + data,
            "--username=" + USER,
            "--pwfile=" + secret,
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            "--locale=C",
            "--locale-provider=icu",
            "--icu-locale=en-US",
            "--no-sync");
    Programs.run(folder, init.toArray(String[]::new));
    daemon =
        new Daemon(
                "postgres-" + port,
                command(
                    "postgres",
                    "-D" + data,
                    "--port=" + port,
                    "--listen_addresses=127.0.0.1",
                    "--unix_socket_directories=",
                    "--dynamic_shared_memory_type=mmap",
                    "--shared_buffers=32MB",
                    "--fsync=off"),
                Map.of(),
                this::answers)
            .await();
  }

  public String url() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
  }

  public int port() {
    return port;
  }

  public String password() {
    return password;
  }

  public void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url(), USER, password);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Ends it as a crash would, with every connection. */
  public void crash() {
    daemon.signal("QUIT");
    daemon.stop();
  }

  public void start() {
    daemon.start();
    daemon.await();
  }

  @Override
  public void close() throws IOException {
    if (daemon.isAlive()) {
      crash();
    }
    daemon.close();
    FileSystemUtils.deleteRecursively(folder);
  }

  private boolean answers() {
    try {
      execute("SELECT 1");
      return true;
    } catch (SQLException notYet) {
      return false;
    }
  }

  /** PostgreSQL refuses to run as root. */
  private static List<String> command(String program, String... arguments) {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"));
    }
    command.add(Tool.named(program));
    command.addAll(List.of(arguments));
    return command;
  }
}
