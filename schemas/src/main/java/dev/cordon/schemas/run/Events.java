package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.ApprovalEndorsed;
import dev.cordon.schemas.avro.CommandSignalled;
import dev.cordon.schemas.avro.FileMoved;
import dev.cordon.schemas.avro.FileRemoved;
import dev.cordon.schemas.avro.FileWritten;
import dev.cordon.schemas.avro.FolderMade;
import dev.cordon.schemas.avro.RunAssigned;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.TaskAccepted;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;

/** Makes events, and gives each the id that follows from its cause. */
public final class Events {
  private Events() {}

  /** A run's first event. */
  public static RunEvent first(RunId run, TaskAccepted body, String by, Instant at) {
    return new RunEvent(run.value(), type(body), inMillis(at), 0, 1, by, body);
  }

  /** An event from a writer who knows the run as {@code run}. */
  public static RunEvent next(Run run, SpecificRecord body, String by, Instant at) {
    int epoch = body instanceof RunAssigned ? run.epoch() + 1 : run.epoch();
    int round = run.round().number();
    String id = type(body) + "/" + cause(body, epoch, round);
    return new RunEvent(run.id().value(), id, inMillis(at), epoch, round, by, body);
  }

  /** Whether an event's id is the one that {@link #next} gives it, and so no other event's. */
  public static boolean hasItsOwnId(RunEvent event) {
    SpecificRecord body = (SpecificRecord) event.getBody();
    return event.getId().equals(type(body) + "/" + cause(body, event.getEpoch(), event.getRound()));
  }

  /** Whether an event says that the files routes changed something in the sandbox. */
  public static boolean changesFiles(Object body) {
    return body instanceof FileWritten
        || body instanceof FolderMade
        || body instanceof FileMoved
        || body instanceof FileRemoved;
  }

  /** The name of an event's kind, as in the {@code type} header. */
  public static String type(RunEvent event) {
    return type((SpecificRecord) event.getBody());
  }

  private static String type(SpecificRecord body) {
    return body.getSchema().getName();
  }

  /**
   * An event happens once for its command, action, approval, sandbox or number, or else once a
   * round.
   */
  private static String cause(SpecificRecord body, int epoch, int round) {
    if (changesFiles(body) || body instanceof CommandSignalled) {
      return UUID.randomUUID().toString(); // Each write or signal is its own cause.
    }
    if (body instanceof ApprovalEndorsed endorsed) {
      return endorsed.getApproval() + "/" + endorsed.getReviewer();
    }
    for (String subject :
        List.of("approval", "action", "command", "sandbox", "number", "preview", "session")) {
      Schema.Field field = body.getSchema().getField(subject);
      if (field != null) {
        return String.valueOf(body.get(field.pos()));
      }
    }
    return epoch + "." + round;
  }

  private static Instant inMillis(Instant at) {
    return at.truncatedTo(ChronoUnit.MILLIS);
  }
}
