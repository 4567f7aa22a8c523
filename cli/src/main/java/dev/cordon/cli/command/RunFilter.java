package dev.cordon.cli.command;

import dev.cordon.cli.client.Query;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose among past runs. */
final class RunFilter {
  @Option(names = "--run", paramLabel = "RUN", description = "Only this run.")
  @Nullable String run;

  @Option(
      names = "--agent",
      paramLabel = "NAME",
      description = "Only this agent's runs; 'commands' for those with none.")
  @Nullable String agent;

  @Option(
      names = "--repo",
      paramLabel = "PATTERN",
      description = "Only runs on these repositories; * is any text.")
  @Nullable String repo;

  @Option(
      names = "--under",
      paramLabel = "POLICY",
      description = "Only runs under this stored policy.")
  @Nullable String under;

  @Option(names = "--state", paramLabel = "STATE", description = "Only runs in this state.")
  @Nullable String state;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description = "Only runs from this age, date or time on: 30d, 2030-01-31.")
  @Nullable String since;

  @Option(names = "--until", paramLabel = "TIME", description = "Only runs before it.")
  @Nullable String until;

  Query query(String path) {
    return new Query(path)
        .with("run", run)
        .with("agent", agent)
        .with("repo", repo)
        .with("policy_name", under)
        .with("state", state)
        .with("since", since)
        .with("until", until);
  }
}
