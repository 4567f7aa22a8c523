package dev.cordon.executor.guest;

import dev.cordon.executor.channel.Frame;
import dev.cordon.executor.channel.FrameType;
import dev.cordon.executor.sandbox.CommandSpec;
import dev.cordon.executor.sandbox.TerminalSize;
import dev.cordon.schemas.run.SandboxPath;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What the guest needs to start a process. */
record Launch(
    List<String> words,
    Map<String, String> env,
    SandboxPath cwd,
    boolean hasInput,
    Optional<TerminalSize> terminal,
    Kind kind,
    Duration timeout) {
  /** What is started, with the guest's flags for it. */
  enum Kind {
    SHELL(0),
    /** A tool of the guest's own, which the gate does not watch. */
    TOOL(4),
    /** An image's program, found by its {@code PATH}. */
    IMAGE(4 | 8);

    private final int flags;

    Kind(int flags) {
      this.flags = flags;
    }
  }

  /** Linux takes 128 KB in one word, and a character may take three bytes. */
  private static final int WORD_CHARS = 40_000;

  static Launch of(CommandSpec spec, Map<String, String> base, boolean hasInput) {
    Map<String, String> env = new TreeMap<>(base);
    if (spec.terminal().isPresent()) {
      env.put("TERM", "xterm-256color");
    }
    env.putAll(spec.env());
    List<String> path = new ArrayList<>(spec.path().stream().map(SandboxPath::value).toList());
    path.add(env.getOrDefault("PATH", "/usr/bin:/bin"));
    env.put("PATH", String.join(":", path));
    env.put("PWD", spec.cwd().value());
    return new Launch(
        bash(spec.text()), env, spec.cwd(), hasInput, spec.terminal(), Kind.SHELL, spec.timeout());
  }

  /** Throws {@link IllegalArgumentException}, with the reason, if no process can be given this. */
  Frame frame(int id) {
    List<String> variables = new ArrayList<>();
    env.forEach(
        (name, value) -> {
          if (name.isEmpty() || name.contains("=")) {
            throw new IllegalArgumentException("a variable's name cannot be empty or hold =");
          }
          variables.add(name + "=" + value);
        });
    return new Frame(FrameType.START, id)
        .number((hasInput ? 1 : 0) | (terminal.isPresent() ? 2 : 0) | kind.flags)
        .number(terminal.map(TerminalSize::columns).orElse(0))
        .number(terminal.map(TerminalSize::rows).orElse(0))
        .text(cwd.value())
        .texts(words)
        .texts(variables);
  }

  /** A text too long for one word travels as several, which Bash joins again. */
  private static List<String> bash(String text) {
    if (text.length() <= WORD_CHARS) {
      return List.of("bash", "-c", "--", text);
    }
    List<String> parts = new ArrayList<>();
    StringBuilder joined = new StringBuilder("eval \"set --;");
    for (int from = 0, to; from < text.length(); from = to) {
      to = Math.min(text.length(), from + WORD_CHARS);
      if (to < text.length() && Character.isLowSurrogate(text.charAt(to))) {
        to++;
      }
      parts.add(text.substring(from, to));
      joined.append("${").append(parts.size()).append('}');
    }
    parts.addAll(0, List.of("bash", "-c", joined + "\"", "bash"));
    return parts;
  }
}
