package dev.cordon.workspace.artifact;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.Trees;
import dev.cordon.platform.json.Json;
import dev.cordon.schemas.avro.Artifact;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.workspace.disk.Folder;
import dev.cordon.workspace.disk.Stat;
import dev.cordon.workspace.rules.PathSet;
import dev.cordon.workspace.tree.TreeBuilder;
import dev.cordon.workspace.tree.Warnings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Stores a checkout's artifacts, within limits, and names what is missing or left out. */
public final class ArtifactCollector {
  static final int MAX_FILES = 500;
  static final long MAX_FILE_BYTES = 100L << 20;
  static final long MAX_BYTES = 500L << 20;
  private static final int MAX_NAME_BYTES = 40_000;

  private static final int MAX_LEFT_OUT_BYTES = 8 << 20;

  /** A line of the list of what was not kept. */
  private record LeftOut(String path, long size, String reason) {}

  /** Every bundle holds these two, so they name no file. */
  private static final Set<String> ALWAYS_KEPT = Set.of("git diff", "command-log.jsonl");

  private final Blobs blobs;
  private final Warnings warnings;
  private final Cancellation cancellation;
  private final Map<String, PathSet> wanted = new LinkedHashMap<>();
  private final Set<String> found = new HashSet<>();
  private final List<Artifact> artifacts = new ArrayList<>();
  private final ByteArrayOutputStream leftOut = new ByteArrayOutputStream();
  private long unlisted;
  private long bytes;
  private int nameBytes;

  public ArtifactCollector(
      List<String> named, Blobs blobs, Warnings warnings, Cancellation cancellation) {
    this.blobs = blobs;
    this.warnings = warnings;
    this.cancellation = cancellation;
    named.stream()
        .filter(name -> !ALWAYS_KEPT.contains(name))
        .forEach(name -> wanted.put(name, PathSet.of(List.of(name))));
  }

  /** The artifacts under a checkout. Call it once. */
  public List<Artifact> collect(Folder checkout) throws IOException {
    walk(checkout, GitPath.ROOT, 0, Set.of());
    wanted.keySet().stream()
        .filter(name -> !found.contains(name))
        .forEach(name -> warnings.add("No artifact was found at " + name));
    return artifacts;
  }

  /** The list of the files that {@link #collect} found and did not keep, if there are any. */
  public Optional<BlobRef> leftOut() throws IOException {
    if (unlisted > 0) {
      Json.writeLine(leftOut, Map.of("more", unlisted));
    }
    return leftOut.size() == 0 ? Optional.empty() : Optional.of(blobs.put(leftOut::writeTo));
  }

  /**
   * Keeps the artifacts in and under one folder.
   *
   * @param covering the names that cover the whole of this folder
   */
  private void walk(Folder folder, GitPath at, int depth, Set<String> covering) throws IOException {
    for (String name : folder.names()) {
      cancellation.check();
      GitPath path = at.child(name);
      Set<String> naming = new HashSet<>(covering);
      wanted.forEach(
          (written, set) -> {
            if (set.names(path)) {
              naming.add(written);
            }
          });
      boolean leadsOn = wanted.values().stream().anyMatch(set -> set.mayNameUnder(path));
      if (name.equals(".git") || (naming.isEmpty() && !leadsOn)) {
        continue;
      }
      Stat stat = folder.stat(name);
      if (stat.isFolder()
          && depth < Trees.MAX_DEPTH
          && path.raw().length() < TreeBuilder.LONGEST_PATH) {
        try (Folder inner = folder.enter(name, stat)) {
          walk(inner, path, depth + 1, naming);
        }
      } else if (!naming.isEmpty()) {
        found.addAll(naming);
        keep(folder, path, stat);
      }
    }
  }

  private void keep(Folder folder, GitPath path, Stat stat) throws IOException {
    Optional<String> refusal = refusal(path, stat);
    if (refusal.isPresent()) {
      warnings.add("Not kept as an artifact, as " + refusal.get() + ": " + path);
      leaveOut(path, stat, refusal.get());
      return;
    }
    if (warnings.heldBack().holds(path, () -> folder.read(path.name(), stat))) {
      leaveOut(path, stat, "it holds a secret");
      return;
    }
    try (InputStream in = folder.read(path.name(), stat)) {
      artifacts.add(new Artifact(path.toString(), blobs.put(in::transferTo)));
    }
    bytes += stat.size();
    nameBytes += path.raw().length();
  }

  private void leaveOut(GitPath path, Stat stat, String reason) throws IOException {
    if (leftOut.size() < MAX_LEFT_OUT_BYTES) {
      String name = warnings.heldBack().mask(path.toString());
      Json.writeLine(leftOut, new LeftOut(name, stat.size(), reason));
    } else {
      unlisted++;
    }
  }

  private Optional<String> refusal(GitPath path, Stat stat) {
    if (!stat.isFile()) {
      return Optional.of(
          stat.isLink()
              ? "it is a link"
              : stat.isFolder() ? "it is nested too deep" : "it is not a file");
    }
    if (!GitPath.of(path.toString()).equals(path)) {
      return Optional.of("its name is not UTF-8");
    }
    if (stat.size() > MAX_FILE_BYTES) {
      return Optional.of("it is over 100 MiB");
    }
    if (artifacts.size() >= MAX_FILES
        || bytes + stat.size() > MAX_BYTES
        || nameBytes + path.raw().length() > MAX_NAME_BYTES) {
      return Optional.of("a run keeps at most 500 files, 500 MiB and 40 KB of names");
    }
    return Optional.empty();
  }
}
