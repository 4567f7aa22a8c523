package dev.cordon.review.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.json.Json;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** A JSON API under one URL, called with one login. */
public record Rest(Endpoint endpoint, String root, Login login) {
  private static final Pattern NEXT = Pattern.compile("<[^>?]*\\?([^>]*)>\\s*;\\s*rel=\"next\"");
  private static final int MAX_PAGES = 100;

  /** Gives the headers that prove who calls. */
  @FunctionalInterface
  public interface Login {
    Map<String, String> headers() throws IOException, InterruptedException;
  }

  /** Text as one part of a path, or as a parameter's value. */
  public static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** A field's text; empty if it is missing, null or not a scalar. */
  public static String text(JsonNode node, String pointer) {
    JsonNode field = node.at(pointer);
    return field.isValueNode() && !field.isNull() ? field.asString() : "";
  }

  /** The first of some fields that has text. */
  public static Optional<String> first(JsonNode node, String... pointers) {
    return Stream.of(pointers).map(it -> text(node, it)).filter(it -> !it.isEmpty()).findFirst();
  }

  public JsonNode get(String path) throws IOException, InterruptedException {
    return json(send(path, Optional.empty()));
  }

  /** As {@link #get}, with nothing in place of a 404. */
  public Optional<JsonNode> find(String path) throws IOException, InterruptedException {
    try {
      return Optional.of(get(path));
    } catch (Denied e) {
      if (e.status() == 404) {
        return Optional.empty();
      }
      throw e;
    }
  }

  public JsonNode post(String path, Map<String, ?> body) throws IOException, InterruptedException {
    return json(send(path, Optional.of(Json.MAPPER.writeValueAsString(body))));
  }

  /** Every page of a list. Only the query of a link is used, so none leads a token elsewhere. */
  public List<JsonNode> list(String path, String query) throws IOException, InterruptedException {
    List<JsonNode> items = new ArrayList<>();
    String next = query + (query.isEmpty() ? "" : "&") + "per_page=100";
    for (int page = 0; page < MAX_PAGES; page++) {
      HttpResponse<String> answer = send(path + "?" + next, Optional.empty());
      JsonNode found = json(answer);
      if (!found.isArray()) {
        throw new IOException(root + path + " did not answer with a list");
      }
      found.forEach(items::add);
      Matcher link = NEXT.matcher(String.join(",", answer.headers().allValues("Link")));
      if (!link.find()) {
        return items;
      }
      next = link.group(1);
    }
    throw new IOException(root + path + " has more than " + MAX_PAGES + " pages");
  }

  private HttpResponse<String> send(String path, Optional<String> body)
      throws IOException, InterruptedException {
    return endpoint.send(URI.create(root + path), login.headers(), body);
  }

  private JsonNode json(HttpResponse<String> answer) throws IOException {
    try {
      return Json.MAPPER.readTree(answer.body());
    } catch (JacksonException e) {
      throw new IOException(root + " did not answer with JSON; is that the API's address?", e);
    }
  }
}
