package dev.cordon.cli.view;

import dev.cordon.cli.client.Json;
import dev.cordon.cli.terminal.Screen;
import dev.cordon.cli.terminal.Style;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The part of a timeline that tells of what commands set off. What is allowed needs no line. */
final class ActionsView {
  private final Screen screen;
  private final CommandsView commands;
  private final Map<String, Json> waiting = new HashMap<>();

  ActionsView(Screen screen, CommandsView commands) {
    this.screen = screen;
    this.commands = commands;
  }

  void requested(Json event) {
    waiting.put(event.text("action"), event);
  }

  void decided(Json event) {
    String decision = event.text("decision");
    String id = event.text("action");
    Json request = decision.equals("ask") ? waiting.get(id) : waiting.remove(id);
    if (request != null && !decision.equals("allow")) {
      commands.turnTo(request.text("command"));
      screen.row(decision.equals("ask") ? "held" : "refused", Style.STRONG, subject(request));
    }
    commands.decided(event);
  }

  void shared(Json event) {
    commands.note(
        commandOf(event),
        Style.NOTICE,
        "the same was asked already; approval " + event.text("shares") + " settles both");
  }

  void dropped(Json event) {
    commands.note(commandOf(event), Style.BAD, "dropped: " + event.text("reason"));
    waiting.remove(event.text("action"));
  }

  private String commandOf(Json event) {
    Json request = waiting.get(event.text("action"));
    return request == null ? event.text("action") : request.text("command");
  }

  /** A kind of action that this client does not know goes by its fields. */
  private static String subject(Json request) {
    Json subject = request.get("subject");
    if (subject.has("tool")) {
      return subject.text("server") + "." + subject.text("tool");
    }
    if (subject.has("host")) {
      return Stream.of(
              subject.text("method"),
              subject.text("host") + ":" + subject.text("port") + subject.text("path"))
          .filter(part -> !part.isEmpty())
          .collect(Collectors.joining(" "));
    }
    return subject.has("arguments")
        ? ProcessTree.words(subject)
        : subject.fields().entrySet().stream()
            .filter(field -> !field.getValue().text().isEmpty())
            .map(field -> field.getKey() + "=" + field.getValue().text())
            .collect(Collectors.joining(" "));
  }
}
