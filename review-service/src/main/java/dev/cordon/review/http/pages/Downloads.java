package dev.cordon.review.http.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.http.FromPages;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.log.Runs;
import dev.cordon.review.page.diff.Images;
import dev.cordon.review.page.diff.Patch;
import dev.cordon.review.page.diff.PatchFile;
import dev.cordon.review.page.diff.Patches;
import dev.cordon.review.page.diff.RoundPatches;
import dev.cordon.review.page.run.RunPage;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.Artifact;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/**
 * Serves bytes that the sandbox wrote. Only what starts as a raster picture does is ever shown; all
 * else is saved, under a type that no browser runs.
 */
@RestController
@FromPages
public class Downloads {
  private final Runs runs;
  private final Outputs outputs;
  private final Blobs blobs;
  private final Patches patches;
  private final RoundPatches rounds;

  Downloads(Runs runs, Outputs outputs, Blobs blobs, Patches patches, RoundPatches rounds) {
    this.runs = runs;
    this.outputs = outputs;
    this.blobs = blobs;
    this.patches = patches;
    this.rounds = rounds;
  }

  @GetMapping("/runs/{id}/image")
  void image(
      @PathVariable String id,
      HttpServletRequest request,
      HttpServletResponse response,
      Caller caller)
      throws IOException {
    RunPage page = RunPage.of(Requests.run(runs, id), caller, Screens.query(request));
    Patch patch = Parts.patch(page, rounds);
    PatchFile file = Parts.file(patches.files(patch), page.query());
    Optional<byte[]> bytes =
        file.binary()
            ? patches.content(patch, file, !page.query().is("side", "before"))
            : Optional.empty();
    send(
        new ByteArrayInputStream(
            bytes.orElseThrow(() -> Problem.notFound("the file is no picture that can be shown"))),
        file.name(),
        response);
  }

  @GetMapping("/runs/{id}/artifact")
  void artifact(
      @PathVariable String id,
      HttpServletRequest request,
      HttpServletResponse response,
      Caller caller)
      throws IOException {
    RunPage page = RunPage.of(Requests.run(runs, id), caller, Screens.query(request));
    String path = page.query().text("path");
    Artifact artifact =
        page.artifacts().stream()
            .filter(each -> each.getPath().equals(path))
            .findFirst()
            .orElseThrow(() -> Problem.notFound("there is no artifact " + InputError.quote(path)));
    send(blobs.open(artifact.getContent()), path.substring(path.lastIndexOf('/') + 1), response);
  }

  @GetMapping("/runs/{id}/patch")
  void patch(
      @PathVariable String id,
      HttpServletRequest request,
      HttpServletResponse response,
      Caller caller)
      throws IOException {
    RunPage page = RunPage.of(Requests.run(runs, id), caller, Screens.query(request));
    send(Parts.patch(page, rounds).source().open(), id + ".patch", response);
  }

  @GetMapping("/runs/{id}/commands/{name}/output")
  void output(@PathVariable String id, @PathVariable String name, HttpServletResponse response)
      throws IOException {
    Run run = Requests.run(runs, id);
    Command command = Parts.command(run, name);
    describe(Optional.empty(), id + "-" + name + ".log", response);
    OutputStream out = response.getOutputStream();
    outputs.forEach(
        run.id(),
        command.id(),
        0,
        chunk -> {
          if (chunk.getSkipped() > 0) {
            out.write(("\n[" + chunk.getSkipped() + " bytes left out]\n").getBytes(UTF_8));
          }
          out.write(AvroBytes.of(chunk.getData()));
        });
  }

  private static void send(InputStream bytes, String name, HttpServletResponse response)
      throws IOException {
    try (bytes) {
      byte[] start = bytes.readNBytes(Images.SNIFFED_BYTES);
      describe(Images.typeOf(start), name, response);
      response.getOutputStream().write(start);
      bytes.transferTo(response.getOutputStream());
    }
  }

  private static void describe(
      Optional<String> picture, String name, HttpServletResponse response) {
    Screens.guard(response);
    response.setHeader("Content-Security-Policy", "default-src 'none'; sandbox");
    response.setContentType(picture.orElse("application/octet-stream"));
    response.setHeader(
        "Content-Disposition",
        (picture.isPresent() ? "inline" : "attachment")
            + "; filename=\""
            + name.replaceAll("[^\\w.-]", "_")
            + "\"");
  }
}
