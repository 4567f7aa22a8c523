package dev.cordon.platform.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Spelling;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.log.Selection;
import dev.cordon.schemas.run.Run;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.net.URLDecoder;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the parameters of a question about many runs. */
public final class Questions {
  private static final int LONGEST = 1000;

  private Questions() {}

  /**
   * A request's parameters, which are those of a {@link Selection} and {@code others}. Any other,
   * or one given twice, is refused: passing over it would answer another question.
   */
  public static Map<String, String> parameters(HttpServletRequest request, List<String> others) {
    List<String> known = Stream.concat(Selection.KEYS.stream(), others.stream()).toList();
    Map<String, String> given = new HashMap<>();
    // The query alone: the servlet's own parameters would take a body for a form.
    for (String pair : Objects.requireNonNullElse(request.getQueryString(), "").split("&", -1)) {
      if (pair.isEmpty()) {
        continue;
      }
      String[] halves = pair.split("=", 2);
      String name = decode(halves[0]);
      String value = halves.length == 2 ? decode(halves[1]) : "";
      if (!known.contains(name)) {
        throw Problem.badInput(
            "there is no parameter "
                + InputError.quote(name)
                + "; "
                + Spelling.advice(name, known));
      }
      if (value.isEmpty() || value.length() > LONGEST || given.put(name, value) != null) {
        throw Problem.badInput(name + " takes one value, of 1 to " + LONGEST + " characters");
      }
    }
    return given;
  }

  /** The runs that are asked about. One that is named must exist. */
  public static Selection selection(Map<String, String> parameters, Runs runs, Instant now)
      throws IOException {
    run(parameters, "run", runs);
    try {
      return Selection.read(parameters, now);
    } catch (IllegalArgumentException e) {
      throw Problem.badInput(String.valueOf(e.getMessage()));
    }
  }

  /** The run that a parameter names, if it is given. */
  public static Optional<Run> run(Map<String, String> parameters, String name, Runs runs)
      throws IOException {
    String id = parameters.get(name);
    return id == null ? Optional.empty() : Optional.of(Requests.run(runs, id));
  }

  public static int number(Map<String, String> parameters, String name, int usual, int most) {
    String text = parameters.getOrDefault(name, String.valueOf(usual));
    if (!text.matches("[1-9][0-9]{0,8}") || Integer.parseInt(text) > most) {
      throw Problem.badInput(name + " is a number from 1 to " + most);
    }
    return Integer.parseInt(text);
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException e) {
      throw Problem.badInput("the query is not URL-encoded");
    }
  }
}
