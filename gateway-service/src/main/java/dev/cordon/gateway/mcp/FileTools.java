package dev.cordon.gateway.mcp;

import static dev.cordon.gateway.mcp.Parameter.LIMIT;
import static dev.cordon.gateway.mcp.Parameter.OFFSET;
import static dev.cordon.gateway.mcp.Parameter.RUN;
import static dev.cordon.gateway.mcp.Parameter.flag;
import static dev.cordon.gateway.mcp.Parameter.text;
import static dev.cordon.gateway.mcp.Parameter.word;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cordon.gateway.mcp.Tool.Effect;
import dev.cordon.platform.http.Problem;
import dev.cordon.schemas.run.SandboxPath;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads, writes and edits files as the sandbox sees them. */
final class FileTools {
  private static final Parameter PATH =
      text("path", "Relative to the checkout, or absolute in the sandbox.").required();

  private static final int SNIFFED_BYTES = 8000;
  private static final int MAX_IMAGE_BYTES = 3 * 1024 * 1024;
  private static final Map<String, String> IMAGES =
      Map.of("\u0089PNG\r\n", "image/png", "\u00ff\u00d8\u00ff", "image/jpeg");

  /** Models call tools side by side, and of two edits to one file neither may be lost. */
  private final List<Object> turns = Stream.generate(Object::new).limit(256).toList();

  List<Tool> all() {
    return List.of(
        new Tool(
            "read_file",
            Effect.READS,
            "Read a text file, a page at a time, or look at a PNG or JPEG. To list or search files, use run_command.",
            List.of(RUN, PATH, OFFSET, LIMIT),
            FileTools::read),
        new Tool(
            "write_file",
            Effect.CHANGES,
            "Create or replace a file. Missing folders are made, and a file keeps its mode.",
            List.of(
                RUN,
                PATH,
                text("content", "The whole file.").required(),
                word("encoding", "How content is written; utf-8 by default.", "utf-8", "base64")),
            this::write),
        new Tool(
            "edit_file",
            Effect.CHANGES,
            "Replace exact text in a file. It must occur once, unless replace_all is set.",
            List.of(
                RUN,
                PATH,
                text("old_text", "The text to replace, with its white space.").required(),
                text("new_text", "What takes its place.").required(),
                flag("replace_all", "Replace every occurrence.")),
            this::edit));
  }

  private static CallToolResult read(Call call) throws IOException, InterruptedException {
    try (InputStream file = new BufferedInputStream(call.api().open(route(call)))) {
      file.mark(SNIFFED_BYTES);
      String start = new String(file.readNBytes(SNIFFED_BYTES), ISO_8859_1);
      file.reset();
      Optional<String> image =
          IMAGES.keySet().stream().filter(start::startsWith).findAny().map(IMAGES::get);
      if (image.isPresent()) {
        return Results.image(whole(file, MAX_IMAGE_BYTES), image.get());
      }
      if (start.indexOf('\0') >= 0) {
        throw Problem.badInput("the file is not UTF-8 text; look into it with run_command");
      }
      return Results.of(Lines.of(file, call));
    }
  }

  private CallToolResult write(Call call) throws IOException, InterruptedException {
    byte[] content = call.text("encoding").equals("base64") ? decoded(call) : call.bytes("content");
    synchronized (turnOf(call)) {
      return Results.of(call.api().send("PUT", route(call), content));
    }
  }

  private CallToolResult edit(Call call) throws IOException, InterruptedException {
    synchronized (turnOf(call)) {
      byte[] before;
      try (InputStream file = call.api().open(route(call))) {
        before = whole(file, Edit.MAX_BYTES);
      }
      byte[] after =
          Edit.apply(
              before, call.bytes("old_text"), call.bytes("new_text"), call.is("replace_all"));
      return Results.of(call.api().send("PUT", route(call), after));
    }
  }

  private static byte[] decoded(Call call) {
    try {
      return Base64.getDecoder().decode(call.text("content").replaceAll("\\s", ""));
    } catch (IllegalArgumentException e) {
      throw Problem.badInput("'content' is not base64: " + e.getMessage());
    }
  }

  private static byte[] whole(InputStream file, int limit) throws IOException {
    byte[] bytes = file.readNBytes(limit + 1);
    if (bytes.length > limit) {
      throw Problem.badInput("the file is over this tool's " + limit + " bytes; use run_command");
    }
    return bytes;
  }

  /** By the file's name alone, since a path can be written in several ways. */
  private Object turnOf(Call call) {
    int hash = Objects.hash(call.run(), SandboxPath.of(path(call)).name());
    return turns.get(Math.floorMod(hash, turns.size()));
  }

  private static String route(Call call) {
    return call.run() + "/files?path=" + Api.encode(path(call));
  }

  private static String path(Call call) {
    String path = call.text("path");
    if (path.isEmpty() || path.length() > 4096 || path.indexOf('\0') >= 0) {
      throw Problem.badInput("'path' takes 1 to 4096 characters, and no NUL");
    }
    return path;
  }
}
