package dev.cordon.executor.http;

import dev.cordon.executor.command.CommandDisk;
import dev.cordon.platform.http.NodeRoutes;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.service.Settings;
import dev.cordon.platform.value.RunId;
import dev.cordon.platform.value.SandboxPath;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Takes a command's inputs, and reads and writes files in a run's sandbox, for the gateway. */
@RestController
@RequestMapping("/node/v1/runs/{id}")
public class SandboxRoutes implements NodeRoutes {
  /** Room for a request's body once it is written as JSON with every character escaped. */
  private static final int MAX_INPUTS_BYTES = 8 * 1024 * 1024;

  private final Sandboxes sandboxes;
  private final Settings settings;

  SandboxRoutes(Sandboxes sandboxes, Settings settings) {
    this.sandboxes = sandboxes;
    this.settings = settings;
  }

  @PutMapping("/inputs")
  void keepInputs(@PathVariable String id, HttpServletRequest request)
      throws IOException, InterruptedException {
    byte[] inputs = Requests.body(request, MAX_INPUTS_BYTES);
    sandboxes.use(id, sandbox -> new CommandDisk(settings.nodeDisk(), new RunId(id)).keep(inputs));
  }

  @GetMapping("/files")
  void read(@PathVariable String id, @RequestParam String path, HttpServletResponse response)
      throws IOException, InterruptedException {
    sandboxes.use(
        id,
        sandbox -> {
          try (InputStream content = sandbox.read(SandboxPath.of(path))) {
            content.transferTo(response.getOutputStream());
          }
        });
  }

  @PutMapping("/files")
  void write(@PathVariable String id, @RequestParam String path, HttpServletRequest request)
      throws IOException, InterruptedException {
    try {
      sandboxes.use(id, sandbox -> sandbox.write(SandboxPath.of(path), request.getInputStream()));
    } catch (Problem refused) {
      // The gateway's client reads no answer until it has sent all.
      request.getInputStream().transferTo(OutputStream.nullOutputStream());
      throw refused;
    }
  }
}
