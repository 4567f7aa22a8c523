package dev.cordon.platform.agent;

import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** A CLI whose shell calls Cordon can take over, and the version that this is tested with. */
public enum KnownCli {
  claude("@anthropic-ai/claude-code", "2.1.328", "ANTHROPIC_API_KEY", "https://api.anthropic.com"),
  codex("@openai/codex", "0.169.0", "OPENAI_API_KEY", "https://api.openai.com/v1");

  private final String npmPackage;
  private final String testedVersion;
  private final String usualSecret;
  private final String usualUrl;

  KnownCli(String npmPackage, String testedVersion, String usualSecret, String usualUrl) {
    this.npmPackage = npmPackage;
    this.testedVersion = testedVersion;
    this.usualSecret = usualSecret;
    this.usualUrl = usualUrl;
  }

  public static Optional<KnownCli> named(String name) {
    return Stream.of(values()).filter(cli -> cli.name().equals(name)).findFirst();
  }

  public String npmPackage() {
    return npmPackage;
  }

  public String testedVersion() {
    return testedVersion;
  }

  /** The npm prefix into which {@code cordon agent install} puts the tested version. */
  public Path prefix(Path home) {
    return home.resolve("agents").resolve(name() + "-" + testedVersion);
  }

  public String usualSecret() {
    return usualSecret;
  }

  URI usualUrl() {
    return URI.create(usualUrl);
  }
}
