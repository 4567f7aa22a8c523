package dev.cordon.policy.command;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.Mapping;
import dev.cordon.policy.file.PolicyReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The shared cases, and their rules under each default. Commands are decided, never run. */
final class Cases {
  static final Mapping FILE = load();
  static final CommandRules STRICT = rules("require_approval");
  static final CommandRules OPEN = rules("auto_allow");

  private Cases() {}

  static CommandRules rules(String fallback) {
    String commands = FILE.require("rules").with("default", fallback).toJson();
    return PolicyReader.read("cases", "{\"commands\": " + commands + "}").commands();
  }

  private static Mapping load() {
    try (InputStream in = Cases.class.getResourceAsStream("/cases/commands.json")) {
      return Document.parse("commands.json", in.readAllBytes()).mapping("rules", "cases");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
