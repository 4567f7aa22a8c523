package dev.cordon.executor.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.http.NodeRoutes;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.node.FileChange;
import dev.cordon.platform.node.FileEntry;
import dev.cordon.schemas.run.SandboxPath;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Lists, changes and watches the files of a run's sandbox, for the gateway. */
@RestController
@RequestMapping("/node/v1/runs/{id}/tree")
public class TreeRoutes implements NodeRoutes {
  private final Sandboxes sandboxes;

  TreeRoutes(Sandboxes sandboxes) {
    this.sandboxes = sandboxes;
  }

  @GetMapping("/stat")
  void stat(@PathVariable String id, @RequestParam String path, HttpServletResponse response)
      throws IOException, InterruptedException {
    sandboxes.use(
        id, sandbox -> print(List.of(sandbox.tree().stat(SandboxPath.of(path))), response));
  }

  @GetMapping("/list")
  void list(
      @PathVariable String id,
      @RequestParam String path,
      @RequestParam int depth,
      HttpServletResponse response)
      throws IOException, InterruptedException {
    sandboxes.use(id, sandbox -> print(sandbox.tree().list(SandboxPath.of(path), depth), response));
  }

  @PutMapping("/folder")
  void makeFolder(@PathVariable String id, @RequestParam String path)
      throws IOException, InterruptedException {
    sandboxes.use(id, sandbox -> sandbox.tree().makeFolder(SandboxPath.of(path)));
  }

  /** Two paths may not fit a request's first line, so the body is the second. */
  @PutMapping("/move")
  void move(@PathVariable String id, @RequestParam String path, HttpServletRequest request)
      throws IOException, InterruptedException {
    SandboxPath to = SandboxPath.of(new String(Requests.body(request), UTF_8));
    sandboxes.use(id, sandbox -> sandbox.tree().move(SandboxPath.of(path), to));
  }

  @PutMapping("/remove")
  void remove(@PathVariable String id, @RequestParam String path)
      throws IOException, InterruptedException {
    sandboxes.use(id, sandbox -> sandbox.tree().remove(SandboxPath.of(path)));
  }

  /** A line for each change and an empty one for none. A last line {@code {ended}} says why. */
  @GetMapping("/watch")
  void watch(
      @PathVariable String id,
      @RequestParam String path,
      @RequestParam boolean recursive,
      HttpServletResponse response)
      throws IOException, InterruptedException {
    FileChange.Listener lines =
        change -> {
          OutputStream out = response.getOutputStream();
          out.write(change.map(Json::bytes).orElse(new byte[0]));
          out.write('\n');
          out.flush();
        };
    try {
      sandboxes.use(id, sandbox -> sandbox.tree().watch(SandboxPath.of(path), recursive, lines));
    } catch (Problem | IOException e) {
      if (!response.isCommitted()) {
        throw e;
      }
      String why = e instanceof Problem problem ? problem.detail() : "the sandbox has gone";
      Json.writeLine(response.getOutputStream(), Map.of("ended", why));
    }
  }

  private static void print(List<FileEntry> entries, HttpServletResponse response)
      throws IOException {
    for (FileEntry entry : entries) {
      Json.writeLine(response.getOutputStream(), entry);
    }
  }
}
