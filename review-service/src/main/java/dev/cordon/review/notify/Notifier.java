package dev.cordon.review.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.log.Entry;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.value.Digest;
import dev.cordon.review.outbox.Outbox;
import dev.cordon.review.outbox.Replica;
import dev.cordon.review.rest.Endpoint;
import dev.cordon.review.rest.Signatures;
import dev.cordon.schemas.avro.ApprovalRequested;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Sends each approval that waits to each target, until that gets through or the wait is over. */
public final class Notifier {
  private static final Duration PATIENCE = Duration.ofDays(7);

  /** One approval, for one target. */
  public record Notice(String target, String run, String approval) {}

  private final ConfigFile config;
  private final Runs runs;
  private final String publicUrl;
  private final InstantSource clock;
  private final Outbox<Notice> notices;
  private final Map<Target, Endpoint> endpoints = new ConcurrentHashMap<>();

  public Notifier(Replica replica, ConfigFile config, Runs runs, String publicUrl) {
    this.config = config;
    this.runs = runs;
    this.publicUrl = publicUrl;
    this.clock = replica.clock();
    notices = new Outbox<>("notices", Notice.class, PATIENCE, replica, this::send);
  }

  public Outbox<Notice> outbox() {
    return notices;
  }

  public List<Target> targets() throws IOException {
    return Target.all(config);
  }

  /** Only the targets' names are read here, so that a slip in one holds up no other. */
  public void announce(Entry entry, Run run) throws IOException, InterruptedException {
    if (entry.event().getBody() instanceof ApprovalRequested request
        && waiting(run, request.getApproval()).isPresent()) {
      for (String target : config.named("notifications").keySet()) {
        notices.add(
            target + "/" + request.getApproval(),
            new Notice(target, run.id().value(), request.getApproval()));
      }
    }
  }

  private Optional<Duration> send(Notice notice) throws IOException, InterruptedException {
    Optional<Run> run = runs.findOpen(new RunId(notice.run()));
    Optional<Approval> approval = run.flatMap(it -> waiting(it, notice.approval()));
    if (approval.isPresent()) {
      Optional<Target> target =
          Optional.ofNullable(config.named("notifications").get(notice.target()))
              .map(entry -> Target.read(config, notice.target(), entry))
              .filter(it -> it.kinds().contains(approval.get().request().getKind()));
      if (target.isPresent()) {
        post(target.get(), run.orElseThrow(), approval.get());
      }
    }
    return Optional.empty();
  }

  private void post(Target target, Run run, Approval approval)
      throws IOException, InterruptedException {
    String page = publicUrl + "/runs/" + run.id();
    String body =
        Json.MAPPER.writeValueAsString(
            target.slack()
                ? Messages.slack(run, approval, page)
                : Messages.json(run, approval, page));
    String id =
        "msg_" + Digest.of(approval.id() + " " + approval.requestedAt()).hex().substring(0, 32);
    String time = String.valueOf(clock.instant().getEpochSecond());
    Map<String, String> headers =
        new HashMap<>(Map.of("webhook-id", id, "webhook-timestamp", time));
    target
        .secret()
        .ifPresent(
            key ->
                headers.put(
                    "webhook-signature", Signatures.standard(key, id, time, body.getBytes(UTF_8))));
    endpoints
        .computeIfAbsent(target, it -> new Endpoint(it.caFile(), clock))
        .send(target.address(), headers, Optional.of(body));
  }

  private static Optional<Approval> waiting(Run run, String approval) {
    return run.approvals().find(approval).filter(Approval::isPending);
  }
}
