package dev.cordon.policy.binding;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.git.remote.RepoName;
import dev.cordon.platform.identity.Caller;

/**
 * What a binding is for. There is at most one binding for each.
 *
 * @param submitter a name, {@code group:NAME}, or {@code *}
 */
public record Scope(RepoName repo, String submitter) {
  static final String ANYONE = "*";
  static final String GROUP = "group:";
  private static final int LONGEST_REPO = 500;

  /** Reads {@code repo} and {@code submitter}. One may be left out, and is then {@code *}. */
  public static Scope read(Mapping fields) {
    if (fields.get("submitter").isEmpty()) {
      return new Scope(repo(fields.require("repo")), ANYONE);
    }
    return new Scope(
        fields.get("repo").map(Scope::repo).orElse(RepoName.ANY),
        submitter(fields.require("submitter")));
  }

  /** The error does not repeat the text, which may hold a credential. */
  private static RepoName repo(Value value) {
    String text = value.text().strip();
    if (text.length() > LONGEST_REPO) {
      throw value.error("'repo' has at most " + LONGEST_REPO + " characters");
    }
    return RepoName.tryParse(text)
        .orElseThrow(
            () ->
                value.error(
                    "'repo' must be a repository's URL or its start, such as git.example.com/acme; or '*', or none"));
  }

  private static String submitter(Value value) {
    String text = value.text();
    if (!text.equals(ANYONE) && !Caller.isName(text.replaceFirst("^" + GROUP, ""))) {
      throw value.error(
          InputError.quote(text) + " is not NAME or group:NAME; a name is " + Caller.NAME_RULE);
    }
    return text;
  }
}
