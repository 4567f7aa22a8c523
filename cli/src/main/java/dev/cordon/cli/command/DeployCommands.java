package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.deploy.Shape;
import dev.cordon.cli.deploy.Site;
import dev.cordon.cli.terminal.Host;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "deploy",
    description = "Write the secrets, certificates and settings of a team's server.",
    subcommands = {
      DeployCommands.Init.class,
      DeployCommands.AddNode.class,
      DeployCommands.Renew.class
    })
final class DeployCommands {
  @Command(name = "init", description = "Make a site: a private folder, with one for each process.")
  static final class Init implements Action {
    @Parameters(
        paramLabel = "FOLDER",
        description = "A new folder; deploy/site for Compose or Kubernetes.")
    Path folder = Path.of("");

    @Option(
        names = "--for",
        paramLabel = "TARGET",
        description = "compose (the default), kubernetes or systemd.")
    Shape.Target target = Shape.Target.compose;

    @Option(names = "--url", paramLabel = "URL", description = "Where people reach it, by HTTPS.")
    @Nullable String url;

    @Option(
        names = "--previews",
        paramLabel = "DOMAIN",
        description = "Serve previews under this domain.")
    @Nullable String previews;

    @Option(
        names = "--node",
        paramLabel = "NAME[=HOST[:PORT]]",
        description = "A node; with its host for systemd.")
    List<String> nodes = new ArrayList<>();

    @Option(
        names = "--kafka",
        paramLabel = "HOST:PORT,...",
        description = "Brokers with SASL and TLS.")
    @Nullable String kafka;

    @Option(
        names = "--sasl",
        paramLabel = "MECHANISM",
        description = "PLAIN (the default), SCRAM-SHA-256 or SCRAM-SHA-512.")
    @Nullable String sasl;

    @Option(names = "--schema-registry", paramLabel = "URL", description = "The schema registry.")
    @Nullable String registry;

    @Option(names = "--database", paramLabel = "URL", description = "PostgreSQL, as a JDBC URL.")
    @Nullable String database;

    @Option(names = "--blobs", paramLabel = "s3://BUCKET/PREFIX", description = "Where blobs go.")
    @Nullable String blobs;

    @Option(
        names = "--s3-endpoint",
        paramLabel = "URL",
        description = "For an S3 other than Amazon's.")
    @Nullable String s3Endpoint;

    @Option(names = "--s3-region", paramLabel = "NAME", description = "The bucket's region.")
    @Nullable String s3Region;

    @Option(
        names = "--trust",
        paramLabel = "FILE",
        description = "The authorities of those servers, as PEM.")
    @Nullable String trust;

    @Option(
        names = "--images",
        paramLabel = "PREFIX:TAG",
        description = "For Kubernetes: the images are PREFIX/cordon-NAME:TAG.")
    @Nullable String images;

    @Option(
        names = "--first-port",
        paramLabel = "N",
        description = "For systemd: the first of the services' five ports; 7470 by default.")
    @Nullable String firstPort;

    @Override
    public int run(Session session) {
      requireModes();
      Map<String, String> given = new HashMap<>();
      given.compute("url", (name, none) -> url);
      given.compute("previews", (name, none) -> previews);
      given.compute("kafka", (name, none) -> kafka);
      given.compute("sasl", (name, none) -> sasl);
      given.compute("schema-registry", (name, none) -> registry);
      given.compute("database", (name, none) -> database);
      given.compute("blobs", (name, none) -> blobs);
      given.compute("s3-endpoint", (name, none) -> s3Endpoint);
      given.compute("s3-region", (name, none) -> s3Region);
      given.compute("images", (name, none) -> images);
      given.compute("first-port", (name, none) -> firstPort);
      Shape shape = new Shape(target, given);
      boolean compose = target == Shape.Target.compose;
      if (!compose && trust == null) {
        throw Problem.badInput(
            "usage",
            "give --trust, the authorities of Kafka and the stores; for public ones, the system's bundle");
      }
      try {
        Site.create(folder, shape, nodes, trust == null ? "" : certificates(trust), Instant.now());
      } catch (IOException e) {
        throw Problem.file("cannot make " + folder, e);
      }
      session.screen().line("Made " + folder + ". Keep a copy: it holds the only signing key.");
      session.screen().line("Name your git hosts in " + folder.resolve("shared/config.yaml") + ".");
      if (!compose) {
        session.screen().line("Create the logins that " + folder.resolve("logins.txt") + " lists.");
      }
      Path place = folder.toAbsolutePath().normalize();
      if (target != Shape.Target.systemd
          && !(place.endsWith("site") && Files.exists(place.resolveSibling("compose.yaml")))) {
        session
            .screen()
            .line("It works only as deploy/site: move it there, in a checkout of Cordon.");
      }
      session.screen().line("The first admin's token is in " + folder.resolve("admin-token") + ".");
      session.answer(Json.object().with("site", folder.toString()).with("for", target.name()));
      return 0;
    }

    /** Only certificates are taken, so that no key in the same file is handed to every node. */
    private static String certificates(String file) throws IOException {
      StringBuilder pem = new StringBuilder();
      try (InputStream in = UserFiles.open(file)) {
        for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
          pem.append("-----BEGIN CERTIFICATE-----\n")
              .append(
                  Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(each.getEncoded()))
              .append("\n-----END CERTIFICATE-----\n");
        }
      } catch (CertificateException e) {
        pem.setLength(0);
      }
      if (pem.isEmpty()) {
        throw Problem.badInput("bad_file", file + " must hold certificates as PEM, and no key");
      }
      return pem.toString();
    }
  }

  @Command(name = "add-node", description = "Give a new node its folder, and name it to the rest.")
  static final class AddNode implements Action {
    @Parameters(index = "0", paramLabel = "FOLDER", description = "The site.")
    Path folder = Path.of("");

    @Parameters(
        index = "1",
        paramLabel = "NAME[=HOST[:PORT]]",
        description = "The node; with its host for systemd.")
    String node = "";

    @Override
    public int run(Session session) {
      requireModes();
      try {
        Site site = Site.open(folder);
        Path made = folder.resolve(site.addNode(node, Instant.now()));
        String logins =
            "Create its logins, the last in " + folder.resolve("logins.txt") + ", then ";
        session.screen().line("Made " + made + ".");
        session
            .screen()
            .line(
                switch (site.shape().target()) {
                  case compose ->
                      "In deploy/.env, add site/%s.yaml to COMPOSE_FILE, after compose.yaml and a colon. Then, in deploy/: docker compose up -d"
                          .formatted(made.getFileName());
                  case kubernetes -> logins + "apply the site again.";
                  case systemd ->
                      logins
                          + "copy shared/, gateway/ and that folder to their machines, run the Kafka set-up, and restart the gateways.";
                });
        session.answer(Json.object().with("folder", made.toString()));
      } catch (IOException e) {
        throw Problem.file("cannot add a node to " + folder, e);
      }
      return 0;
    }
  }

  @Command(
      name = "renew",
      description = "Replace the certificates that the site's authority issued.")
  static final class Renew implements Action {
    @Parameters(paramLabel = "FOLDER", description = "The site.")
    Path folder = Path.of("");

    @Override
    public int run(Session session) {
      requireModes();
      try {
        List<String> renewed = Site.open(folder).renew(Instant.now());
        renewed.forEach(session.screen()::line);
        session.screen().line("These last two years. Restart the processes that use them.");
        session.answerList(renewed);
      } catch (IOException e) {
        throw Problem.file("cannot renew the certificates of " + folder, e);
      }
      return 0;
    }
  }

  private static void requireModes() {
    if (Host.isWindows()) {
      throw Problem.badInput(
          "usage", "a site's files need Unix modes, which Windows lacks; run this in WSL2");
    }
  }
}
