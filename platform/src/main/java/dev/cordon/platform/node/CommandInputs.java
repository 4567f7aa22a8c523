package dev.cordon.platform.node;

import dev.cordon.platform.json.Json;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** A command's variables and standard input. They reach the node directly, never by the log. */
public record CommandInputs(int version, SortedMap<String, String> env, String stdin) {
  private static final int VERSION = 1;

  public static final CommandInputs NONE = of(Map.of(), "");

  public CommandInputs {
    if (version != VERSION) {
      throw new IllegalArgumentException("command inputs of version " + version + " are not known");
    }
  }

  public static CommandInputs of(Map<String, String> env, String stdin) {
    return new CommandInputs(VERSION, new TreeMap<>(env), stdin);
  }

  public static CommandInputs parse(byte[] bytes) {
    return Json.MAPPER.readValue(bytes, CommandInputs.class);
  }

  /** The same inputs always give the same bytes, whose digest is in the command's event. */
  public byte[] bytes() {
    return Json.bytes(this);
  }
}
