package dev.cordon.platform.git.lfs;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.git.remote.Remote;
import dev.cordon.platform.git.remote.Transports;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.value.RunFailure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.MalformedURLException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jgit.transport.http.HttpConnection;
import org.eclipse.jgit.util.QuotedString;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * A repository's LFS server, by the batch API and its basic transfers. The address follows from the
 * repository's own; {@code .lfsconfig} is not read, since whoever writes a commit would choose it.
 */
final class LfsServer {
  private static final String JSON = "application/vnd.git-lfs+json";
  private static final int MAX_ANSWER_BYTES = 4 << 20;
  private static final int MAX_REDIRECTS = 5;

  private record Link(String href, Map<String, String> headers) {
    static Link of(JsonNode node) {
      Map<String, String> headers = new HashMap<>();
      node.path("header")
          .properties()
          .forEach(each -> headers.put(each.getKey(), each.getValue().asString("")));
      return new Link(node.path("href").asString(""), headers);
    }
  }

  private final Remote remote;
  private final Transports transports;
  private final Cancellation cancellation;

  LfsServer(Remote remote, Transports transports, Cancellation cancellation) {
    this.remote = remote;
    this.transports = transports;
    this.cancellation = cancellation;
  }

  /** Downloads those of one batch of objects that the server has. */
  void download(List<LfsPointer> objects, LfsFolder into) throws IOException {
    Map<String, JsonNode> answers = batch("download", objects);
    for (LfsPointer object : objects) {
      JsonNode answer = answers.get(object.digest().hex());
      if (answer != null && answer.path("actions").has("download")) {
        try (InputStream in = get(Link.of(answer.path("actions").path("download")))) {
          if (!into.put(object, in, cancellation)) {
            throw failure("sent other bytes than those of " + object.digest());
          }
        }
      }
    }
  }

  /** Uploads those of one batch of objects that the server lacks. */
  void upload(List<LfsPointer> objects, Blobs from) throws IOException {
    Map<String, JsonNode> answers = batch("upload", objects);
    for (LfsPointer object : objects) {
      JsonNode answer = answers.get(object.digest().hex());
      if (answer == null || answer.hasNonNull("error")) {
        String said = answer == null ? "" : answer.path("error").path("message").asString("");
        throw failure("does not take " + object.digest() + ". " + Transports.brief(said));
      }
      JsonNode actions = answer.path("actions");
      if (actions.has("upload")) {
        HttpConnection put =
            open("PUT", Link.of(actions.path("upload")), "application/octet-stream");
        put.setDoOutput(true);
        put.setFixedLengthStreamingMode(Math.toIntExact(object.size()));
        try (InputStream in = from.open(object.blob());
            OutputStream out = put.getOutputStream()) {
          in.transferTo(out);
        }
        bodyOf(put).close();
      }
      if (actions.has("verify")) {
        post(Link.of(actions.path("verify")), describe(object));
      }
    }
  }

  private Map<String, JsonNode> batch(String operation, List<LfsPointer> objects)
      throws IOException {
    Link root = root(operation);
    Object request =
        Map.of(
            "operation", operation,
            "transfers", List.of("basic"),
            "objects", objects.stream().map(LfsServer::describe).toList());
    byte[] answer =
        post(
            new Link(root.href().replaceFirst("/$", "") + "/objects/batch", root.headers()),
            request);
    Map<String, JsonNode> byId = new HashMap<>();
    parse(answer)
        .path("objects")
        .forEach(object -> byId.put(object.path("oid").asString(""), object));
    return byId;
  }

  private Link root(String operation) throws IOException {
    if (remote.protocol() == Remote.Protocol.SSH) {
      String command =
          "git-lfs-authenticate " + QuotedString.BOURNE.quote(remote.path()) + " " + operation;
      return Link.of(parse(transports.ask(remote, command, MAX_ANSWER_BYTES)));
    }
    return new Link(remote.location().replaceFirst("(\\.git)?$", ".git/info/lfs"), Map.of());
  }

  private InputStream get(Link first) throws IOException {
    Link link = first;
    for (int i = 0; i < MAX_REDIRECTS; i++) {
      HttpConnection get = open("GET", link, "application/octet-stream");
      String next = get.getResponseCode() / 100 == 3 ? get.getHeaderField("Location") : null;
      if (next == null) {
        return bodyOf(get);
      }
      link =
          new Link(
              next.startsWith("/")
                  ? link.href().replaceFirst("(?<=[^/])/(?!/).*", "") + next
                  : next,
              Map.of());
    }
    throw failure("redirects without end");
  }

  private byte[] post(Link link, Object body) throws IOException {
    HttpConnection post = open("POST", link, JSON);
    post.setRequestProperty("Accept", JSON);
    post.setDoOutput(true);
    try (OutputStream out = post.getOutputStream()) {
      out.write(Json.bytes(body));
    }
    try (InputStream in = bodyOf(post)) {
      return in.readNBytes(MAX_ANSWER_BYTES);
    }
  }

  /** A link or a header may hold a signature, so no failure repeats one. */
  private HttpConnection open(String method, Link link, String type) throws IOException {
    cancellation.check();
    boolean plain = remote.protocol() == Remote.Protocol.HTTP && link.href().startsWith("http://");
    if (!plain && !link.href().startsWith("https://")) {
      throw failure("gave no HTTPS link");
    }
    try {
      HttpConnection connection =
          transports.request(remote, method, URI.create(link.href()).toURL());
      connection.setRequestProperty("Accept", "*/*");
      connection.setRequestProperty("Content-Type", type);
      link.headers().forEach(connection::setRequestProperty);
      return connection;
    } catch (IllegalArgumentException | MalformedURLException e) {
      throw failure("gave a link that is not valid");
    }
  }

  private InputStream bodyOf(HttpConnection connection) throws IOException {
    int status = connection.getResponseCode();
    if (status >= 500 || status == 429) {
      throw new IOException("it answered " + status);
    }
    if (status / 100 != 2) {
      throw failure("answered " + status);
    }
    return connection.getInputStream();
  }

  private JsonNode parse(byte[] answer) {
    try {
      return Json.MAPPER.readTree(answer);
    } catch (JacksonException e) {
      throw failure("did not answer in JSON");
    }
  }

  private static Map<String, Object> describe(LfsPointer object) {
    return Map.of("oid", object.digest().hex(), "size", object.size());
  }

  RunFailure failure(String what) {
    return new RunFailure("lfs_failed", "The LFS server of " + remote + " " + what);
  }
}
