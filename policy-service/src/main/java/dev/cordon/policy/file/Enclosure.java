package dev.cordon.policy.file;

import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.task.ServiceReader;
import dev.cordon.platform.value.RunFailure;
import dev.cordon.schemas.avro.SandboxTerms;
import dev.cordon.schemas.avro.Task;
import java.util.List;
import java.util.Optional;

/**
 * The sandbox that a policy asks for.
 *
 * @param recordsReads whether the evidence names the workspace files that commands read
 */
public record Enclosure(
    String runtime, Optional<String> image, boolean recordsReads, List<Integer> previewPorts) {
  private static final String BUBBLEWRAP = "bubblewrap";

  static Enclosure read(Mapping sandbox) {
    Optional<String> image = sandbox.get("image").map(ServiceReader::image);
    String runtime =
        sandbox
            .get("runtime")
            .map(name -> name.oneOf(BUBBLEWRAP, "docker", "gvisor"))
            .orElse(image.isPresent() ? "docker" : BUBBLEWRAP);
    if (image.isPresent() && runtime.equals(BUBBLEWRAP)) {
      throw sandbox
          .require("image")
          .error("bubblewrap takes no image; use 'runtime: docker' or 'runtime: gvisor'");
    }
    return new Enclosure(
        runtime,
        image,
        sandbox.get("record_reads").map(Value::bool).orElse(false),
        sandbox.list("preview_ports").stream().map(Enclosure::port).distinct().sorted().toList());
  }

  private static int port(Value value) {
    if (value.integer() < 1 || value.integer() > 65535) {
      throw value.error("a port is from 1 to 65535");
    }
    return value.integer();
  }

  /**
   * The terms for a run whose task may name an image. A task chooses only what the policy leaves
   * open: it never changes the runtime, nor an image that the policy names.
   */
  public static SandboxTerms withImageOf(Task task, SandboxTerms terms) {
    Optional<String> image = terms.getImage().or(task::getImage);
    if (task.getImage().isPresent() && !task.getImage().equals(image)) {
      throw new RunFailure(
          "bad_image",
          "the policy names the image " + image.orElseThrow() + "; remove 'image' from the task");
    }
    boolean takesImages = !terms.getRuntime().equals(BUBBLEWRAP);
    if (takesImages && image.isEmpty()) {
      throw new RunFailure(
          "bad_image",
          "the runtime "
              + terms.getRuntime()
              + " needs an image; add 'image' to the task or 'sandbox.image' to the policy");
    }
    if (!takesImages
        && (image.isPresent()
            || task.getServices().stream().anyMatch(service -> service.getImage().isPresent()))) {
      throw new RunFailure(
          "bad_image",
          "the task names an image, and its policy's runtime is bubblewrap; use a policy with 'sandbox.runtime: docker' or 'gvisor'");
    }
    return SandboxTerms.newBuilder(terms).setImage(image.orElse(null)).build();
  }

  /** Whether the runtime has an exec gate, for a check with no sandbox to ask. */
  public boolean hasGate() {
    return !runtime.equals("gvisor");
  }

  SandboxTerms.Builder terms() {
    return SandboxTerms.newBuilder()
        .setRuntime(runtime)
        .setImage(image.orElse(null))
        .setRecordReads(recordsReads)
        .setPreviewPorts(previewPorts);
  }
}
