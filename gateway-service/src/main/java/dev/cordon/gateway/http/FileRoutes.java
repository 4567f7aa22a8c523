package dev.cordon.gateway.http;

import dev.cordon.gateway.files.RunFiles;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.http.Page;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.node.FileEntry;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.SandboxPath;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Reads, changes and watches files as a run's sandbox sees them. */
@RestController
@RequestMapping("/v1/runs/{id}/files")
public class FileRoutes {
  private final Runs runs;
  private final RunFiles files;

  FileRoutes(Runs runs, RunFiles files) {
    this.runs = runs;
    this.files = files;
  }

  @GetMapping
  void read(@PathVariable String id, @RequestParam String path, HttpServletResponse response)
      throws IOException, InterruptedException {
    Run run = Requests.run(runs, id);
    try (InputStream content = files.read(run.id(), file(run, path))) {
      response.setContentType(MediaType.APPLICATION_OCTET_STREAM_VALUE);
      content.transferTo(response.getOutputStream());
    }
  }

  @PutMapping
  FileView write(
      @PathVariable String id, @RequestParam String path, HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    Run run = Requests.run(runs, id);
    SandboxPath file = file(run, path);
    return FileView.of(
        file.value(),
        files.write(
            run.id(), file, request.getInputStream(), request.getContentLengthLong(), caller));
  }

  @DeleteMapping
  void remove(
      @PathVariable String id,
      @RequestParam String path,
      Caller caller,
      HttpServletResponse response)
      throws IOException, InterruptedException {
    Run run = Requests.run(runs, id);
    files.remove(run.id(), file(run, path), caller);
    response.setStatus(HttpServletResponse.SC_NO_CONTENT);
  }

  @GetMapping("/stat")
  FileEntry stat(@PathVariable String id, @RequestParam String path)
      throws IOException, InterruptedException {
    Run run = Requests.run(runs, id);
    return files.stat(run.id(), file(run, path));
  }

  @GetMapping("/list")
  Page<FileEntry> list(
      @PathVariable String id,
      @RequestParam(defaultValue = ".") String path,
      @RequestParam(defaultValue = "1") int depth)
      throws IOException, InterruptedException {
    Run run = Requests.run(runs, id);
    return new Page<>(files.list(run.id(), file(run, path), depth), Optional.empty());
  }

  @PostMapping("/folder")
  FileEntry makeFolder(@PathVariable String id, HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    Run run = Requests.run(runs, id);
    Mapping body = Requests.document(request).mapping("path");
    return files.makeFolder(run.id(), file(run, body.require("path").text()), caller);
  }

  @PostMapping("/move")
  FileEntry move(@PathVariable String id, HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    Run run = Requests.run(runs, id);
    Mapping body = Requests.document(request).mapping("path", "to");
    return files.move(
        run.id(),
        file(run, body.require("path").text()),
        file(run, body.require("to").text()),
        caller);
  }

  /**
   * An empty line says that the watch is in place. A last line {@code {ended}} says why it ends.
   */
  @GetMapping("/watch")
  void watch(
      @PathVariable String id,
      @RequestParam(defaultValue = ".") String path,
      @RequestParam(defaultValue = "false") boolean recursive,
      HttpServletResponse response)
      throws IOException, InterruptedException {
    Run run = Requests.run(runs, id);
    try {
      files.watch(
          run.id(),
          file(run, path),
          recursive,
          change -> {
            response.setContentType(MediaType.APPLICATION_NDJSON_VALUE);
            OutputStream out = response.getOutputStream();
            out.write(change.map(Json::bytes).orElse(new byte[0]));
            out.write('\n');
            out.flush();
          });
    } catch (Problem problem) {
      if (!response.isCommitted()) {
        throw problem;
      }
      Json.writeLine(response.getOutputStream(), Map.of("ended", problem.detail()));
    }
  }

  private static SandboxPath file(Run run, String path) {
    return RunFiles.path(run.checkout(), path);
  }
}
