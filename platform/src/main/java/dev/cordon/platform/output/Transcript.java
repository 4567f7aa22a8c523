package dev.cordon.platform.output;

import dev.cordon.platform.json.Json;
import dev.cordon.platform.log.Outputs;
import dev.cordon.schemas.AvroBytes;
import dev.cordon.schemas.avro.OutputStreamName;
import dev.cordon.schemas.run.AgentSession;
import dev.cordon.schemas.run.Run;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * What an agent said and did, masked, in one form for every CLI. It is stored as JSON lines on the
 * standard output of each session's own command. Every text in it is the agent's.
 */
public final class Transcript {
  private static final int VERSION = 1;

  /** What an entry is. */
  public enum Kind {
    /** What Cordon told the agent. */
    prompt,
    /** What the agent wrote for people. */
    message,
    thinking,
    /** A call of a tool, and its input. */
    call,
    /** What a tool answered. */
    result,
    /** What the CLI reports of itself, or a gap in the record. */
    notice
  }

  /**
   * One line. Only a call and its result name a tool.
   *
   * @param after how many events the run had when the line was written
   */
  public record Line(int version, int after, Kind kind, Optional<String> tool, String text) {
    public static Line of(int after, Kind kind, Optional<String> tool, String text) {
      return new Line(VERSION, after, kind, tool, text);
    }
  }

  /** A line and its place, as the API and the bundle give it. */
  public record Entry(String session, int round, Kind kind, Optional<String> tool, String text) {}

  private Transcript() {}

  /** Visits what is stored of every session's transcript, in order. */
  public static void forEach(Run run, Outputs outputs, Outputs.Visitor<Entry> visitor)
      throws IOException {
    for (AgentSession session : run.agent().sessions()) {
      ByteArrayOutputStream pending = new ByteArrayOutputStream();
      outputs.forEach(
          run.id(),
          session.id(),
          0,
          chunk -> {
            if (chunk.getStream() != OutputStreamName.stdout) {
              return;
            }
            for (byte next : AvroBytes.of(chunk.getData())) {
              if (next == '\n') {
                Line line = parse(pending.toByteArray());
                visitor.visit(
                    new Entry(
                        session.id(), session.round(), line.kind(), line.tool(), line.text()));
                pending.reset();
              } else {
                pending.write(next);
              }
            }
          });
    }
  }

  /** Writes it as JSON lines. */
  public static void write(Run run, Outputs outputs, OutputStream out) throws IOException {
    forEach(run, outputs, entry -> Json.writeLine(out, entry));
  }

  /** A line is cut where the output limit left bytes out, and a node may have written anything. */
  public static Line parse(byte[] bytes) {
    try {
      JsonNode line = Json.MAPPER.readTree(bytes);
      if (line.path("version").asInt(VERSION) > VERSION) {
        return Line.of(0, Kind.notice, Optional.empty(), "This line takes a newer Cordon to read.");
      }
      return new Line(
          VERSION,
          line.path("after").asInt(0),
          Kind.valueOf(line.path("kind").asString("")),
          Optional.of(line.path("tool")).filter(JsonNode::isString).map(JsonNode::asString),
          line.path("text").asString(""));
    } catch (JacksonException | IllegalArgumentException e) {
      return Line.of(0, Kind.notice, Optional.empty(), "A part of the transcript is missing here.");
    }
  }
}
