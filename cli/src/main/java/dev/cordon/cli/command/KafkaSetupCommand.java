package dev.cordon.cli.command;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.client.Problem;
import dev.cordon.cli.terminal.Style;
import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.door.Principals;
import dev.cordon.platform.kafka.ClientProperties;
import dev.cordon.platform.kafka.KafkaSetup;
import java.io.IOException;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "kafka-setup",
    description =
        "Make a team's topics, schemas, ACLs and quotas, as a Kafka admin. Safe to repeat.")
final class KafkaSetupCommand implements Action {
  private static final int MAX_PARTITIONS = 1000;

  @Option(
      names = "--kafka-config",
      paramLabel = "FILE",
      required = true,
      description = "An admin's Java client properties, for the brokers and the registry.")
  String file = "";

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "The services' config.yaml; the one in CORDON_HOME by default.")
  @Nullable String config;

  @Option(names = "--kafka", paramLabel = "BROKERS", description = "In place of bootstrap.servers.")
  @Nullable String brokers;

  @Option(
      names = "--schema-registry",
      paramLabel = "URL",
      description = "In place of schema.registry.url.")
  @Nullable String registry;

  @Option(
      names = "--partitions",
      paramLabel = "N",
      description = "Of the run log, as the services have it; 4 by default. It can never change.")
  int partitions = 4;

  @Option(
      names = "--replication-factor",
      paramLabel = "N",
      description = "Of new topics; 3 by default, or as many as there are brokers.")
  @Nullable Integer replicas;

  @Option(
      names = {"-n", "--dry-run"},
      description = "Only show what would change.")
  boolean dryRun;

  @Option(names = "--no-acls", description = "Leave ACLs and quotas to someone else.")
  boolean noAcls;

  @Override
  public int run(Session session) throws IOException {
    if (partitions < 1 || partitions > MAX_PARTITIONS) {
      throw Problem.badInput("usage", "--partitions takes 1 to " + MAX_PARTITIONS);
    }
    if (replicas != null && (replicas < 1 || replicas > Short.MAX_VALUE)) {
      throw Problem.badInput("usage", "--replication-factor takes 1 to the number of brokers");
    }
    ClientProperties client = KafkaOptions.read(file, brokers, registry);
    KafkaSetup setup =
        new KafkaSetup(
            client,
            principals(session),
            new KafkaSetup.Shape(
                partitions,
                replicas == null ? OptionalInt.empty() : OptionalInt.of(replicas),
                !noAcls));
    KafkaSetup.Report report;
    try {
      report = dryRun ? setup.plan() : setup.apply();
    } catch (IOException e) {
      throw Problem.failed("cannot_set_up", String.valueOf(e.getMessage()));
    }
    report.changes().forEach(session.screen()::line);
    report.warnings().forEach(warning -> session.screen().line(Style.BAD, "warning: " + warning));
    session
        .screen()
        .line(
            report.changes().isEmpty()
                ? "Nothing to change."
                : (dryRun ? "Changes to make: " : "Changes made: ") + report.changes().size());
    session.answer(
        Json.object()
            .with("dry_run", dryRun)
            .with("changes", report.changes())
            .with("warnings", report.warnings()));
    return 0;
  }

  /** A missing file or section would take every node's and principal's rights away. */
  private Principals principals(Session session) throws IOException {
    String name = config == null ? session.home().folder().resolve("config.yaml") + "" : config;
    Value section = Document.parse(name, UserFiles.document(name)).entries().get("kafka");
    if (section == null || section.isEmpty()) {
      throw Problem.badInput(
          "bad_input", name + " has no section 'kafka'; name the nodes and principals there");
    }
    return Principals.read(section);
  }
}
