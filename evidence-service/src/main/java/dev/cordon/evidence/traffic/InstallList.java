package dev.cordon.evidence.traffic;

import dev.cordon.platform.json.AvroJson;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.output.Installs;
import dev.cordon.schemas.run.Command;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A run's installs as JSON: an item for each command that fetched, ran or locked something. */
public final class InstallList {
  private InstallList() {}

  public static byte[] of(Run run, Outputs outputs) throws IOException {
    Map<String, @Nullable Object> list = new LinkedHashMap<>();
    list.put(
        "items", Installs.of(run, outputs).stream().map(install -> item(run, install)).toList());
    list.put("next", null);
    return Json.bytes(list);
  }

  private static Map<String, @Nullable Object> item(Run run, Installs.Install install) {
    Optional<Command> command = install.command().flatMap(run.commands()::find);
    Map<String, @Nullable Object> item = new LinkedHashMap<>();
    item.put("command", install.command().orElse(null));
    item.put("text", command.map(found -> found.request().getText()).orElse(null));
    item.put(
        "approved_by", command.flatMap(found -> run.approverOf(found.action())).stream().toList());
    item.put("packages", install.packages().stream().map(AvroJson::of).toList());
    item.put("scripts", install.scripts().stream().map(AvroJson::of).toList());
    item.put("lockfiles", install.lockfiles().stream().map(AvroJson::of).toList());
    return item;
  }
}
