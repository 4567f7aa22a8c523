package dev.cordon.platform.task;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.value.Viewport;
import dev.cordon.schemas.avro.TaskScreenshots;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads a task's {@code screenshots}, and viewports. */
public final class ScreenshotReader {
  private static final int MAX_SCREENSHOTS = 20;
  private static final Pattern PATH = Pattern.compile("/\\P{Cc}{0,999}");

  private ScreenshotReader() {}

  public static Viewport viewport(Value value) {
    String text = value.isMapping() ? asText(value.mapping("width", "height")) : value.text();
    return Viewport.parse(text)
        .orElseThrow(
            () ->
                value.error(
                    value.label() + " is " + InputError.quote(text) + "; write " + Viewport.RULE));
  }

  static List<TaskScreenshots> read(List<Value> items) {
    List<TaskScreenshots> all = new ArrayList<>();
    int count = 0;
    for (Value item : items) {
      TaskScreenshots server =
          server(item.mapping("port", "paths", "viewport", "full_page", "command"));
      count += server.getPaths().size();
      if (count > MAX_SCREENSHOTS) {
        throw item.error("a task asks for at most " + MAX_SCREENSHOTS + " screenshots");
      }
      all.add(server);
    }
    return all;
  }

  private static TaskScreenshots server(Mapping fields) {
    List<String> paths =
        fields.list("paths").stream().map(ScreenshotReader::path).distinct().toList();
    return TaskScreenshots.newBuilder()
        .setPort(ServiceReader.port(fields.require("port")))
        .setPaths(paths.isEmpty() ? List.of("/") : paths)
        .setViewport(
            fields
                .get("viewport")
                .map(ScreenshotReader::viewport)
                .orElse(Viewport.USUAL)
                .toString())
        .setFullPage(fields.get("full_page").map(Value::bool).orElse(false))
        .setCommand(fields.get("command").map(TaskReader::command).orElse(null))
        .build();
  }

  /** The slash is what keeps a path from changing the host that it is put after. */
  private static String path(Value value) {
    String path = value.text().strip();
    if (!PATH.matcher(path).matches() || path.contains(" /") || path.contains(",/")) {
      throw value.error(
          InputError.quote(path)
              + " is not one path of the server; write a list such as [/, /cart], each of at most 1000 characters");
    }
    return path;
  }

  private static String asText(Mapping size) {
    return size.require("width").integer() + "x" + size.require("height").integer();
  }
}
