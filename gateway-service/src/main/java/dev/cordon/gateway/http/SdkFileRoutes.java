package dev.cordon.gateway.http;

import dev.cordon.gateway.files.RunFiles;
import dev.cordon.gateway.files.SdkEntries;
import dev.cordon.gateway.sdk.Envelopes;
import dev.cordon.gateway.sdk.Refusals;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.SdkRoutes;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.node.FileEntry;
import dev.cordon.schemas.run.RunId;
import dev.cordon.schemas.run.SandboxPath;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** The SDKs' calls on a sandbox's folders, in the Connect protocol. */
@RestController
@RequestMapping("/filesystem.Filesystem")
public class SdkFileRoutes implements SdkRoutes {
  private final SdkCalls calls;
  private final RunFiles files;

  SdkFileRoutes(SdkCalls calls, RunFiles files) {
    this.calls = calls;
    this.files = files;
  }

  @PostMapping("/Stat")
  Map<String, Object> stat(HttpServletRequest request) throws IOException, InterruptedException {
    return entry(files.stat(calls.sandbox(request).id(), path(Connect.unary(request), "path")));
  }

  @PostMapping("/ListDir")
  Map<String, Object> list(HttpServletRequest request) throws IOException, InterruptedException {
    RunId id = calls.sandbox(request).id();
    JsonNode message = Connect.unary(request);
    int depth = Math.max(1, message.path("depth").asInt(1));
    return Map.of(
        "entries",
        files.list(id, path(message, "path"), depth).stream().map(SdkEntries::of).toList());
  }

  @PostMapping("/MakeDir")
  Map<String, Object> makeFolder(HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    try {
      return entry(
          files.makeFolder(
              calls.sandbox(request).id(), path(Connect.unary(request), "path"), caller));
    } catch (Problem refused) {
      throw refused.title().equals("exists")
          ? new Problem(409, "already_exists", refused.detail())
          : refused;
    }
  }

  @PostMapping("/Move")
  Map<String, Object> move(HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    RunId id = calls.sandbox(request).id();
    JsonNode message = Connect.unary(request);
    return entry(files.move(id, path(message, "source"), path(message, "destination"), caller));
  }

  /** Programs remove a path to be sure that it is gone, so a missing one is no error. */
  @PostMapping("/Remove")
  Map<String, Object> remove(HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    RunId id = calls.sandbox(request).id();
    try {
      files.remove(id, path(Connect.unary(request), "path"), caller);
    } catch (Problem refused) {
      if (refused.status() != HttpServletResponse.SC_NOT_FOUND) {
        throw refused;
      }
    }
    return Map.of();
  }

  @PostMapping("/WatchDir")
  void watch(HttpServletRequest request, HttpServletResponse response)
      throws IOException, InterruptedException {
    RunId id = calls.sandbox(request).id();
    JsonNode message = Connect.first(request);
    boolean withEntry = message.path("includeEntry").asBoolean(false);
    Envelopes.Writer out = Connect.stream(response);
    AtomicBoolean started = new AtomicBoolean();
    files.watch(
        id,
        path(message, "path"),
        message.path("recursive").asBoolean(false),
        change ->
            out.send(
                change.isPresent()
                    ? Map.of("filesystem", SdkEntries.of(change.get(), withEntry))
                    : Map.of(started.getAndSet(true) ? "keepalive" : "start", Map.of())));
  }

  @PostMapping({"/CreateWatcher", "/GetWatcherEvents", "/RemoveWatcher"})
  void poll() {
    throw Refusals.of("files.watch_dir by polling", "a watch lasts as long as its stream");
  }

  /** An empty path is the folder that relative ones start at. */
  private static SandboxPath path(JsonNode message, String field) {
    String written = message.path(field).asString("");
    return RunFiles.path(SandboxPath.USER_HOME, written.isEmpty() ? "." : written);
  }

  private static Map<String, Object> entry(FileEntry entry) {
    return Map.of("entry", SdkEntries.of(entry));
  }
}
