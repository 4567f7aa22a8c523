package dev.cordon.review.notify;

import dev.cordon.platform.json.AvroJson;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.review.markup.Plain;
import dev.cordon.schemas.avro.ApprovalKind;
import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.Run;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The bodies of notifications. */
final class Messages {
  private static final int SLACK_CHARS = 2800;

  private record Event(String type, Instant timestamp, Waiting data) {}

  private record Waiting(
      String id,
      String run,
      ApprovalKind kind,
      String summary,
      Map<String, String> details,
      String digest,
      Instant deadline,
      Optional<String> repo,
      Optional<Object> source,
      String url) {}

  private Messages() {}

  static Object json(Run run, Approval approval, String page) {
    return new Event(
        "approval.waiting",
        approval.requestedAt(),
        new Waiting(
            approval.id(),
            run.id().value(),
            approval.request().getKind(),
            approval.request().getSummary(),
            approval.request().getDetails(),
            approval.request().getDigest(),
            approval.deadline(),
            run.task().getRepo(),
            run.task().getSource().map(AvroJson::of),
            page));
  }

  /** Others' words are only ever in a preformatted element, where Slack reads no markup. */
  static Object slack(Run run, Approval approval, String page) {
    String headline =
        "Run %s waits for a %s approval".formatted(run.id(), approval.request().getKind());
    String asked =
        approval.request().getSummary() + run.task().getRepo().map("\n\nin "::concat).orElse("");
    Map<String, Object> words =
        Map.of("type", "text", "text", Excerpt.of(Plain.visible(asked), SLACK_CHARS));
    Map<String, Object> link = Map.of("type", "link", "url", page, "text", headline);
    return Map.of(
        "text",
        headline,
        "blocks",
        List.of(
            holding(
                "rich_text",
                holding("rich_text_section", link),
                holding("rich_text_preformatted", words))));
  }

  private static Map<String, Object> holding(String type, Object... elements) {
    return Map.of("type", type, "elements", List.of(elements));
  }
}
