package dev.cordon.gateway.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.gateway.files.RunFiles;
import dev.cordon.gateway.sdk.Refusals;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.SdkRoutes;
import dev.cordon.platform.identity.Caller;
import dev.cordon.schemas.run.RunId;
import dev.cordon.schemas.run.SandboxPath;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.tomcat.util.http.fileupload.FileItemIterator;
import org.apache.tomcat.util.http.fileupload.FileItemStream;
import org.apache.tomcat.util.http.fileupload.FileUpload;
import org.apache.tomcat.util.http.fileupload.FileUploadException;
import org.apache.tomcat.util.http.fileupload.InvalidFileNameException;
import org.apache.tomcat.util.http.fileupload.MultipartStream;
import org.apache.tomcat.util.http.fileupload.servlet.ServletRequestContext;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The SDKs' reads and writes. The bytes pass through, and the gateway keeps none. */
@RestController
@RequestMapping("/files")
public class SdkContentRoutes implements SdkRoutes {
  private static final int MOST_PARTS = 10_000;

  private record Written(String name, String type, String path) {}

  private final SdkCalls calls;
  private final RunFiles files;

  SdkContentRoutes(SdkCalls calls, RunFiles files) {
    this.calls = calls;
    this.files = files;
  }

  @GetMapping
  void read(@RequestParam String path, HttpServletRequest request, HttpServletResponse response)
      throws IOException, InterruptedException {
    try (InputStream content = files.read(calls.sandbox(request).id(), file(path))) {
      response.setContentType(MediaType.APPLICATION_OCTET_STREAM_VALUE);
      content.transferTo(response.getOutputStream());
    }
  }

  /** Takes one file as the body, or any number as a form's parts, which are written in turn. */
  @PostMapping
  List<Written> write(
      @RequestParam Optional<String> path, HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    RunId id = calls.sandbox(request).id();
    if (Collections.list(request.getHeaderNames()).stream()
        .anyMatch(name -> name.matches("(?i)x-metadata-.*"))) {
      throw Refusals.of(
          "the option metadata of files.write", "no snapshot or change would keep it");
    }
    String encoding = Objects.requireNonNullElse(request.getHeader("Content-Encoding"), "identity");
    boolean isForm =
        String.valueOf(request.getContentType()).startsWith(MediaType.MULTIPART_FORM_DATA_VALUE);
    try {
      if (encoding.equals("gzip") && !isForm) {
        return List.of(
            write(id, path.orElse(""), new GZIPInputStream(request.getInputStream()), -1, caller));
      }
      if (!encoding.equals("identity")) {
        throw new Problem(
            415, "unsupported", "only a file that is the whole body may be compressed, with gzip");
      }
      return isForm
          ? writeParts(id, path, request, caller)
          : List.of(
              write(
                  id,
                  path.orElse(""),
                  request.getInputStream(),
                  request.getContentLengthLong(),
                  caller));
    } catch (IOException | InvalidFileNameException e) {
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof ZipException
            || cause instanceof FileUploadException
            || cause instanceof InvalidFileNameException
            || cause instanceof MultipartStream.MalformedStreamException) {
          throw Problem.badInput("the body cannot be read: " + cause.getMessage());
        }
      }
      throw e;
    }
  }

  private List<Written> writeParts(
      RunId id, Optional<String> path, HttpServletRequest request, Caller caller)
      throws IOException, InterruptedException {
    FileUpload form = new FileUpload();
    form.setHeaderEncoding(UTF_8.name());
    form.setPartHeaderSizeMax(8192);
    List<Written> written = new ArrayList<>();
    FileItemIterator parts = form.getItemIterator(new ServletRequestContext(request));
    while (parts.hasNext()) {
      FileItemStream part = parts.next();
      if (written.size() == (path.isPresent() ? 1 : MOST_PARTS)) {
        throw Problem.badInput(
            "a form holds at most " + MOST_PARTS + " files, and one if the query has a path");
      }
      String name = path.isPresent() ? path.get() : Objects.requireNonNullElse(part.getName(), "");
      written.add(write(id, name, part.openStream(), -1, caller));
    }
    return written;
  }

  private Written write(RunId id, String path, InputStream content, long length, Caller caller)
      throws IOException, InterruptedException {
    SandboxPath file = file(path);
    files.write(id, file, content, length, caller);
    return new Written(file.name(), "file", file.value());
  }

  private static SandboxPath file(String path) {
    return RunFiles.path(SandboxPath.USER_HOME, path);
  }
}
