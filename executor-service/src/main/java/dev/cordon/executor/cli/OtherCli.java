package dev.cordon.executor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.executor.sandbox.CommandSpec;
import dev.cordon.executor.sandbox.Fittings;
import dev.cordon.platform.agent.Profile;
import dev.cordon.platform.output.Transcript;
import dev.cordon.platform.value.ShellWords;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A CLI that Cordon does not know. It runs like any allowed command: what it starts meets the exec
 * gate, and what it prints is its transcript.
 */
public record OtherCli(Setting setting) implements Cli {
  private static final Pattern FIELD = Pattern.compile("\\{(prompt|model|base_url|key)}");

  @Override
  public Fittings fittings() {
    Map<String, Path> mounts = new HashMap<>();
    setting.profile().mounts().forEach(folder -> mounts.put(folder.toString(), folder));
    if (isMountedAlone()) {
      mounts.put(program(), file());
    }
    return new Fittings(Map.of(), Set.of(), mounts, Fittings.NONE.loginShell());
  }

  @Override
  public Optional<String> version() {
    return Optional.empty();
  }

  @Override
  public boolean hasHook() {
    return false;
  }

  @Override
  public CommandSpec start(Start start, Supplier<CommandSpec> usual) {
    Profile profile = setting.profile();
    String prompt = start.prompt() + "\n\n" + setting.instructions();
    Map<String, String> fields =
        Map.of(
            "prompt",
            prompt,
            "model",
            profile.model().orElse(""),
            "base_url",
            profile.endpoint().isPresent() ? setting.modelUrl() : "",
            "key",
            start.key());
    UnaryOperator<String> fill =
        text ->
            FIELD
                .matcher(text)
                .replaceAll(
                    field -> Matcher.quoteReplacement(fields.getOrDefault(field.group(1), "")));
    List<String> args =
        profile.resumeArgs().filter(unused -> start.resumes()).orElse(profile.args());
    CommandSpec command = usual.get();
    Map<String, String> env = new HashMap<>(command.env());
    profile.env().forEach((name, value) -> env.put(name, fill.apply(value)));
    if (!setting.mcpServers().isEmpty()) {
      env.put("CORDON_MCP_SERVERS", Harness.json(setting.mcpServers()));
    }
    boolean takesPrompt =
        Stream.concat(args.stream(), profile.env().values().stream())
            .anyMatch(text -> text.contains("{prompt}"));
    return CommandSpec.builder(
            "exec "
                + ShellWords.join(
                    Stream.concat(Stream.of(program()), args.stream().map(fill)).toList()),
            command.timeout())
        .env(env)
        .path(command.path())
        .stdin((takesPrompt ? "" : prompt).getBytes(UTF_8))
        .build();
  }

  @Override
  public Consumer<String> reader(Hearer hearer) {
    return line -> hearer.note(Transcript.Kind.message, line);
  }

  private Path file() {
    return setting.profile().program().orElseThrow();
  }

  private boolean isMountedAlone() {
    return file().isAbsolute() && setting.profile().mounts().stream().noneMatch(file()::startsWith);
  }

  private String program() {
    return isMountedAlone() ? "/.cordon/agent/" + file().getFileName() : file().toString();
  }
}
