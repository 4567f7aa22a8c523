package dev.cordon.executor.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.executor.command.CommandDisk;
import dev.cordon.executor.command.Variables;
import dev.cordon.executor.egress.Egresses;
import dev.cordon.platform.http.NodeRoutes;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.Requests;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.node.CommandInputs;
import dev.cordon.platform.secret.Keys;
import dev.cordon.platform.secret.SecretStore;
import dev.cordon.platform.service.Settings;
import dev.cordon.schemas.run.RunId;
import dev.cordon.schemas.run.SandboxPath;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.Collection;
import java.util.List;
import org.springframework.util.StreamUtils;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.core.JacksonException;

/**
 * Takes commands' inputs, variables and keys, and reads and writes files in a run's sandbox, for
 * the gateway.
 */
@RestController
@RequestMapping("/node/v1/runs/{id}")
public class SandboxRoutes implements NodeRoutes {
  /** Room for a request's body once it is written as JSON with every character escaped. */
  private static final int MAX_INPUTS_BYTES = 8 * 1024 * 1024;

  private final Sandboxes sandboxes;
  private final Settings settings;
  private final Egresses egresses;

  SandboxRoutes(Sandboxes sandboxes, Settings settings, Egresses egresses) {
    this.egresses = egresses;
    this.sandboxes = sandboxes;
    this.settings = settings;
  }

  @PutMapping("/inputs")
  void keepInputs(@PathVariable String id, HttpServletRequest request)
      throws IOException, InterruptedException {
    byte[] inputs = readable(Requests.body(request, MAX_INPUTS_BYTES));
    sandboxes.use(id, sandbox -> new CommandDisk(settings.nodeDisk(), new RunId(id)).keep(inputs));
  }

  @PutMapping("/variables")
  void keepVariables(@PathVariable String id, HttpServletRequest request)
      throws IOException, InterruptedException {
    byte[] values = readable(Requests.body(request));
    sandboxes.use(id, sandbox -> new Variables(settings.nodeDisk(), new RunId(id)).keep(values));
  }

  @PutMapping("/keys")
  void keepKeys(@PathVariable String id, HttpServletRequest request)
      throws IOException, InterruptedException {
    List<String> keys =
        List.of(Json.MAPPER.readValue(Requests.body(request, MAX_INPUTS_BYTES), String[].class));
    sandboxes.use(id, sandbox -> hold(id, keys.stream().filter(SecretStore::canHold).toList()));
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
      SandboxPath file = SandboxPath.of(path);
      InputStream content = request.getInputStream();
      byte[] head = content.readNBytes(Keys.mayBeIn(file) ? Keys.SEARCHED_BYTES : 0);
      sandboxes.use(
          id,
          sandbox -> {
            hold(id, Keys.inFile(file, new String(head, UTF_8)));
            sandbox.write(
                file,
                new SequenceInputStream(
                    new ByteArrayInputStream(head), StreamUtils.nonClosing(content)));
          });
    } catch (Problem refused) {
      // The gateway's client reads no answer until it has sent all.
      request.getInputStream().transferTo(OutputStream.nullOutputStream());
      throw refused;
    }
  }

  /**
   * Refuses now what could not be read later, when the command is on the log and would never end.
   */
  @SuppressWarnings("UnusedException") // The cause may quote a variable's value.
  static byte[] readable(byte[] inputs) {
    try {
      CommandInputs.parse(inputs);
      return inputs;
    } catch (JacksonException e) {
      throw Problem.conflict(
          "the run's node cannot read this version of a command's inputs; upgrade it to the gateway's Cordon");
    }
  }

  private void hold(String id, Collection<String> keys) throws IOException {
    if (!keys.isEmpty() && !egresses.hold(new RunId(id), keys)) {
      throw Problem.badInput(
          "a run has at most %d secrets and keys, and could not mask these"
              .formatted(Egresses.MOST_SECRETS));
    }
  }
}
