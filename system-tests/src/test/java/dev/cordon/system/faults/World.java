package dev.cordon.system.faults;

import dev.cordon.system.cluster.Team;
import dev.cordon.system.harness.Tasks;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A team's Cordon, and the world around it. */
record World(Team team, Remote remote, Witness witness, Ledger ledger, Observer observer)
    implements AutoCloseable {
  static World set(Path folder) throws Exception {
    Ledger ledger = new Ledger();
    Witness witness = new Witness(ledger);
    Remote remote = new Remote(folder.resolve("remote"));
    Team team = new Team(folder, URI.create(remote.url()).getAuthority());
    Map<String, Object> policy =
        Map.of(
            "workspace", Map.of("mode", "persistent", "checkpoints", true),
            "commands", Tasks.COMMANDS,
            "network",
                Map.of(
                    "allow",
                    List.of(Map.of("host", Witness.HOST, "connect_to", witness.address()))));
    team.admin().send("PUT", "/v1/policies/team", policy).expect(200);
    team.cli().ok("policy", "bind", "team", "--repo", remote.url());
    Path scratch = Files.createDirectories(folder.resolve("auditor"));
    return new World(
        team, remote, witness, ledger, new Observer(team, ledger, witness, remote, scratch));
  }

  @Override
  public void close() throws Exception {
    team.close();
    remote.close();
    witness.close();
  }
}
