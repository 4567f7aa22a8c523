package dev.cordon.cli.command;

import dev.cordon.cli.client.Api;
import dev.cordon.cli.client.Problem;
import dev.cordon.platform.document.InputError;
import dev.cordon.schemas.run.RunId;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import picocli.CommandLine.Parameters;

/** The argument that names a run. */
final class RunName {
  @Parameters(index = "0", paramLabel = "RUN", description = "The run's id.")
  String id = "";

  /** The id, which is safe in a URL and as a file's name. */
  String id() {
    return checked(id);
  }

  String path() {
    return "/v1/runs/" + id();
  }

  String command(String command) {
    return path() + "/commands/" + Api.encode(command);
  }

  String evidence(String part) {
    return "/v1/evidence/" + id() + "/" + part;
  }

  static String checked(String id) {
    if (!RunId.isValid(id)) {
      throw Problem.badInput("bad_id", InputError.quote(id) + " is not an id; use " + RunId.RULE);
    }
    return id;
  }

  /** An id for a run. The client picks it, so a request sent twice is done once. */
  static String fresh() {
    return HexFormat.of().toHexDigits(new SecureRandom().nextLong(), 10);
  }

  /** The same for a command. It need only be new in its run, and SecureRandom is slow to load. */
  static String freshCommand() {
    return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong(), 10);
  }
}
