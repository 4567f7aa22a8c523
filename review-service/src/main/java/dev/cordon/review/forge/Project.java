package dev.cordon.review.forge;

import java.io.IOException;
import java.util.List;

/** One repository on a forge. A call throws {@link dev.cordon.review.rest.Denied} for a refusal. */
public interface Project {
  /** The name of Cordon's status on a commit. */
  String STATUS = "cordon";

  /** What Cordon says of a commit. */
  record Status(String commit, String branch, boolean passed, String description, String url) {}

  /** A comment in a review, and the {@code path:line} that it is on. */
  record Remark(String place, String text) {}

  /** Such as {@code acme/shop}. */
  String path();

  /** The password for pushing over HTTPS. */
  String gitToken() throws IOException, InterruptedException;

  String defaultBranch() throws IOException, InterruptedException;

  /** The pull requests from one of this repository's own branches, open or not. */
  List<Pull> pullsFrom(String branch) throws IOException, InterruptedException;

  Pull open(Pull.Proposal proposal) throws IOException, InterruptedException;

  Pull pull(long number) throws IOException, InterruptedException;

  void report(Status status) throws IOException, InterruptedException;

  Comments onIssue(long number);

  Comments onPull(long number);

  /** The comments on lines that came with a review. */
  List<Remark> remarks(long pull, long review) throws IOException, InterruptedException;

  /** GitHub knows a user by login, and GitLab by id. */
  Role roleOf(String login, String id) throws IOException, InterruptedException;
}
