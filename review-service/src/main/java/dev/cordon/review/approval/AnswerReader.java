package dev.cordon.review.approval;

import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.schemas.avro.ApprovalAnswer;
import dev.cordon.schemas.avro.ApprovalScope;
import dev.cordon.schemas.avro.Verdict;

/** Reads a reviewer's answer. */
public final class AnswerReader {
  private static final int MAX_COMMENT_CHARS = 16_000;

  private AnswerReader() {}

  /** A request's body, whose path names the approval. */
  public static ApprovalAnswer read(String approval, Value document) {
    return read(approval, document.mapping("decision", "digest", "comment", "scope"));
  }

  /** A record, which names the approval itself. */
  static ApprovalAnswer read(Value document) {
    Mapping fields = document.mapping("approval", "decision", "digest", "comment", "scope");
    return read(Excerpt.of(fields.require("approval").text(), 200), fields);
  }

  private static ApprovalAnswer read(String approval, Mapping fields) {
    return new ApprovalAnswer(
        approval,
        Verdict.valueOf(fields.require("decision").oneOf("approve", "reject", "request_changes")),
        fields.require("digest").text(),
        fields
            .get("comment")
            .map(AnswerReader::comment)
            .filter(text -> !text.isBlank())
            .orElse(null),
        fields
            .get("scope")
            .map(scope -> ApprovalScope.valueOf(scope.oneOf("once", "run")))
            .orElse(null));
  }

  private static String comment(Value value) {
    if (value.text().length() > MAX_COMMENT_CHARS || value.text().indexOf('\0') >= 0) {
      throw value.error(
          "'comment' must be at most " + MAX_COMMENT_CHARS + " characters, with no NUL");
    }
    return value.text();
  }
}
