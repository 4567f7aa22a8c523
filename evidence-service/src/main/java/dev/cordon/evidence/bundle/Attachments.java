package dev.cordon.evidence.bundle;

import dev.cordon.schemas.avro.Artifact;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.run.Browsing;
import dev.cordon.schemas.run.Round;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.SandboxPath;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The bundle's files that are blobs already: the policy, and each round's change and artifacts, and
 * the screenshots.
 */
public final class Attachments {
  public static final String POLICY = "policy.yaml";

  private Attachments() {}

  /** The last captured round is at the top, and each earlier one under {@code rounds/N/}. */
  public static Map<String, BlobRef> of(Run run) {
    Map<String, BlobRef> files = new LinkedHashMap<>();
    run.admission().ifPresent(admission -> files.put(POLICY, admission.getPolicy()));
    for (Round round : run.round().history()) {
      String folder = folderOf(run, round);
      round.change().ifPresent(change -> files.put(folder + "change.patch", change.getPatch()));
      round.change().ifPresent(change -> files.put(folder + "change.paths", change.getAllPaths()));
      round.capture().ifPresent(capture -> add(files, folder, capture));
    }
    Browsing.screenshots(run).stream()
        .flatMap(taken -> Browsing.artifact(taken).stream())
        .forEach(picture -> files.put(picture.getPath().substring(1), picture.getContent()));
    return files;
  }

  /** What the names of a round's files start with. */
  public static String folderOf(Run run, Round round) {
    boolean top =
        run.round().lastRecorded().filter(it -> it.number() == round.number()).isPresent();
    return top ? "" : "rounds/" + round.number() + "/";
  }

  private static void add(Map<String, BlobRef> files, String folder, ChangeCaptured capture) {
    files.put(folder + "change.pack", capture.getPack());
    capture.getLeftOut().ifPresent(list -> files.put(folder + "artifacts-left-out.jsonl", list));
    for (BlobRef object : capture.getLfsObjects()) {
      files.put(folder + "lfs/" + object.getDigest().replaceAll("^sha256:|[^0-9a-f]", ""), object);
    }
    for (Artifact artifact : capture.getArtifacts()) {
      // A node chose the name, so it is put in a form that cannot lead out of the folder.
      String path = SandboxPath.of("/" + artifact.getPath().replace('\0', '_')).value();
      files.put(folder + "artifacts" + (path.equals("/") ? "/_" : path), artifact.getContent());
    }
  }
}
