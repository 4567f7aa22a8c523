package dev.cordon.cli.client;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The review service's routes. */
public record Approvals(Api api) {
  public Json get(String id) {
    return api.get("/v1/approvals/" + Api.encode(id));
  }

  public List<Json> pending(String run) {
    return api.get("/v1/approvals?state=pending&run=" + Api.encode(run)).list("items");
  }

  /** Answers with the digest of {@code shown}, so the answer counts for nothing else. */
  public Json decide(
      Json shown, String decision, @Nullable String comment, @Nullable String scope) {
    Json answer =
        Json.object()
            .with("decision", decision)
            .with("digest", shown.text("digest"))
            .with("scope", scope);
    return api.post(
        "/v1/approvals/" + Api.encode(shown.text("id")) + "/decision",
        comment == null || comment.isBlank() ? answer : answer.with("comment", comment));
  }
}
