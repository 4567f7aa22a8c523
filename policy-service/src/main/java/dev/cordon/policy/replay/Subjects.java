package dev.cordon.policy.replay;

import dev.cordon.platform.output.ActionWords;
import dev.cordon.platform.value.Excerpt;
import dev.cordon.platform.value.ShellWords;
import dev.cordon.policy.egress.NetworkRules;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.McpCall;
import dev.cordon.schemas.avro.NetworkAccess;
import dev.cordon.schemas.avro.PackageFile;
import dev.cordon.schemas.avro.Program;
import org.apache.avro.specific.SpecificRecord;

/** What an action is, in the words that a replay and a suggestion use. */
public final class Subjects {
  private static final int LONGEST = 2000;

  /** The kinds of thing that are decided again. */
  public enum Kind {
    command,
    program,
    tool,
    connection,
    download,
    secret,
    change,
    risk,
    approvals;

    /** The name in JSON. */
    public String word() {
      return this == download ? "package" : name();
    }
  }

  private Subjects() {}

  public static Kind kindOf(SpecificRecord subject) {
    if (subject instanceof NetworkAccess access) {
      return access.getDownload().isPresent() ? Kind.download : Kind.connection;
    }
    if (subject instanceof McpCall) {
      return Kind.tool;
    }
    return subject instanceof Program ? Kind.program : Kind.command;
  }

  public static String words(SpecificRecord subject) {
    return Excerpt.of(whole(subject), LONGEST);
  }

  private static String whole(SpecificRecord subject) {
    if (subject instanceof CommandRequested command) {
      return command.getText();
    }
    if (subject instanceof Program program) {
      return ShellWords.join(program.getArguments());
    }
    if (subject instanceof NetworkAccess access) {
      return access.getDownload().map(Subjects::coordinates).orElseGet(() -> request(access));
    }
    return subject instanceof McpCall call ? ActionWords.of(call) : subject.getSchema().getName();
  }

  /** A package as a policy names it. */
  public static String coordinates(PackageFile file) {
    return file.getManager() + ":" + file.getName() + "@" + file.getVersion();
  }

  private static String request(NetworkAccess access) {
    return access.getMethod().map(method -> method + " ").orElse("")
        + NetworkRules.place(access)
        + access.getPath().orElse("");
  }
}
