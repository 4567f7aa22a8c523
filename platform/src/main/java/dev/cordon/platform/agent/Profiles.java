package dev.cordon.platform.agent;

import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.network.Target;
import dev.cordon.platform.secret.SecretNames;
import dev.cordon.platform.task.TaskReader;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the {@code agents} section of {@code config.yaml}. */
public final class Profiles {
  private static final int USUAL_TURNS = 500;
  private static final Value NOTHING = Document.parse("defaults", "{}");
  private static final List<String> OF_UNKNOWN_CLIS = List.of("resume_args", "mounts");

  private Profiles() {}

  /** Every profile by name, the built-in ones first. Throws {@link InputError} for a wrong one. */
  public static Map<String, Profile> read(Path home) throws IOException {
    ConfigFile file = new ConfigFile(home);
    Map<String, Profile> profiles = new LinkedHashMap<>();
    for (KnownCli cli : KnownCli.values()) {
      profiles.put(cli.name(), read(file, cli.name(), NOTHING));
    }
    file.named("agents").forEach((name, value) -> profiles.put(name, read(file, name, value)));
    return profiles;
  }

  private static Profile read(ConfigFile file, String name, Value written) {
    if (name.equals(Run.EXTERNAL_AGENT)) {
      throw written.error("'external' is the agent that is driven over HTTP; choose another name");
    }
    Mapping fields =
        (written.isNull() ? NOTHING : written)
            .mapping(
                "cli",
                "program",
                "model",
                "base_url",
                "secret",
                "auth",
                "max_turns",
                "max_tokens",
                "args",
                "resume_args",
                "env",
                "mounts");
    Optional<KnownCli> cli =
        KnownCli.named(
            fields.get("cli").map(it -> it.oneOf("claude", "codex", "other")).orElse(name));
    if (cli.isEmpty() && fields.get("program").isEmpty()) {
      throw written.error(
          "the agent "
              + InputError.quote(name)
              + " needs 'cli: claude', 'cli: codex', or a 'program'");
    }
    for (String key : OF_UNKNOWN_CLIS) {
      if (cli.isPresent() && fields.get(key).isPresent()) {
        throw fields.require(key).error("'" + key + "' is only for 'cli: other'; remove it");
      }
    }
    return new Profile(
        name,
        cli,
        fields
            .get("program")
            .map(
                it ->
                    it.text().matches("\\w[\\w.+-]*")
                        ? Path.of(it.text())
                        : file.file(it).toAbsolutePath()),
        fields.get("args").map(Value::texts).orElse(List.of()),
        fields.get("resume_args").map(Value::texts),
        fields.get("env").map(TaskReader::env).orElse(Map.of()),
        fields.list("mounts").stream()
            .map(it -> file.file(it).toAbsolutePath().normalize())
            .toList(),
        endpoint(cli, fields),
        fields.get("model").map(Value::text),
        fields.get("max_turns").map(Profiles::positive).orElse(USUAL_TURNS),
        fields.get("max_tokens").map(Profiles::positive).orElse(0));
  }

  private static Optional<Profile.Endpoint> endpoint(Optional<KnownCli> cli, Mapping fields) {
    if (cli.isEmpty() && fields.get("base_url").isEmpty() && fields.get("secret").isEmpty()) {
      return Optional.empty();
    }
    URI url =
        cli.isPresent() && fields.get("base_url").isEmpty()
            ? cli.get().usualUrl()
            : url(fields.require("base_url"));
    String secret =
        cli.isPresent() && fields.get("secret").isEmpty()
            ? cli.get().usualSecret()
            : secret(fields.require("secret"));
    boolean bearer =
        fields.get("auth").filter(it -> it.oneOf("api_key", "bearer").equals("bearer")).isPresent();
    return Optional.of(new Profile.Endpoint(url, secret, bearer));
  }

  private static URI url(Value written) {
    URI url = ConfigFile.root(written);
    String host;
    try {
      host = Target.of(url).host();
    } catch (IllegalArgumentException e) {
      throw unusable(written, e);
    }
    if (url.getScheme().equals("http") && host.contains(".") && !Target.isAddress(host)) {
      throw written.error(
          written.label() + " would send the key in the clear; use https://, or give an address");
    }
    return url;
  }

  private static InputError unusable(Value url, IllegalArgumentException why) {
    return url.error(url.label() + " cannot be used: " + why.getMessage());
  }

  /** The value is not repeated, since people paste the key itself here. */
  private static String secret(Value name) {
    if (!SecretNames.isValid(name.text())) {
      throw name.error(
          name.label()
              + " is the name of a secret, not its value; store that with `cordon secret set NAME`");
    }
    return name.text();
  }

  private static int positive(Value number) {
    if (number.integer() < 1) {
      throw number.error(number.label() + " must be at least 1");
    }
    return number.integer();
  }
}
