package dev.cordon.review.tracker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.duty.Ownership;
import dev.cordon.platform.log.Freshness;
import dev.cordon.platform.log.InstantBus;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.log.ServiceState;
import dev.cordon.platform.log.Signals;
import dev.cordon.platform.store.Database;
import dev.cordon.review.forge.Forges;
import dev.cordon.review.outbox.Outbox;
import dev.cordon.review.outbox.Replica;
import dev.cordon.review.webhook.Heard;
import dev.cordon.schemas.Topics;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AsksTest {
  private static final Ownership FOLLOWER =
      new Ownership() {
        @Override
        public boolean owns(RunId run) {
          return false;
        }

        @Override
        public boolean leads() {
          return false;
        }
      };

  private final InstantBus bus = new InstantBus();
  private final Database database;
  private final Runs runs;
  private final Trackers trackers;

  AsksTest(@TempDir Path home) throws Exception {
    Files.writeString(
        home.resolve("config.yaml"),
        """
        forges: {github: {token_file: t, url: "https://127.0.0.1:1"}}
        trackers:
          github: {secret_file: s, allow: {users: [ada]}, routes: {label: a, task: {agent: external}}}
        """);
    ConfigFile config = new ConfigFile(home);
    InstantSource clock = InstantSource.system();
    trackers = new Trackers(config, new Forges(config, clock), clock);
    database = new Database(home.resolve("tables.db"));
    runs = new Runs(bus, bus.codec(), database, new Signals());
  }

  @AfterEach
  void closeTables() throws IOException {
    database.close();
  }

  @Test
  void theReplicaThatTookAWebhookAnswersWithTheLeadersDecision() throws Exception {
    Asks follower = asks(FOLLOWER);
    try (Outbox<Asks.Pending> leader = asks(Ownership.SOLE).outbox()) {
      leader.start();

      assertThat(follower.take(trackers.find("github").orElseThrow(), labelled("text")))
          .isEqualTo(Receipt.because(Receipt.Result.ignored, "the user is not allowed to ask"));
    }
  }

  @Test
  void anAskThatKafkaWouldNotTakeIsRefusedAtOnce() throws Exception {
    Receipt receipt =
        asks(FOLLOWER).take(trackers.find("github").orElseThrow(), labelled("é".repeat(300_000)));

    assertThat(receipt.result()).isEqualTo(Receipt.Result.refused);
    assertThat(bus.letters(Topics.SERVICE_STATE)).isEmpty();
  }

  private Asks asks(Ownership ownership) throws Exception {
    Replica replica =
        new Replica(
            new ServiceState(bus, bus.codec(), "review"),
            ownership,
            Freshness.ALWAYS,
            InstantSource.system());
    return new Asks(
        replica,
        trackers,
        runs,
        new Submissions(bus, bus.codec(), runs),
        new Replies(replica, trackers, runs, "http://localhost"));
  }

  private static Heard.Ask labelled(String text) {
    return new Heard.Ask(
        new Heard.Place("acme/shop", 7, false),
        "label 1",
        new Heard.Person("stranger", "1"),
        new Heard.Issue("title", text, ""),
        List.of("a"),
        "",
        "",
        0);
  }
}
