package dev.cordon.policy.replay;

import dev.cordon.platform.log.PastRun;
import dev.cordon.policy.egress.NetworkRules;
import dev.cordon.policy.file.Policy;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.ConnectionRecord;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.InstallRecord;
import dev.cordon.schemas.avro.NetworkAccess;
import dev.cordon.schemas.avro.PackageFile;
import dev.cordon.schemas.run.Action;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;

/**
 * Decides a run's connections and packages again. Most had no decision of their own, since an
 * earlier grant covered them; those are made up again from the proxy's records.
 */
final class NetworkReplay {

  private final Policy draft;
  private final PastRun past;
  private final Tally tally;
  private final Set<String> packagesDecided = new HashSet<>();

  NetworkReplay(Policy draft, PastRun past, Tally tally) {
    this.draft = draft;
    this.past = past;
    this.tally = tally;
  }

  void replay() throws IOException {
    for (Action action : past.run().actions().all()) {
      if (action.subject() instanceof NetworkAccess access && action.decision().isPresent()) {
        decided(action.id(), access, action.decision().get());
      }
    }
    past.forEachTraffic(
        chunk -> {
          chunk.getConnections().forEach(this::covered);
          chunk.getInstalls().forEach(this::installed);
        });
  }

  private void decided(String id, NetworkAccess access, ActionDecided was) {
    ActionDecided now = decide(access);
    access.getDownload().ifPresent(file -> notePackage(file, now));
    boolean wasByRequest = was.getRule().equals(NetworkRules.BY_REQUEST);
    if (now.getRule().equals(NetworkRules.BY_REQUEST) && !wasByRequest) {
      if (!hasRequestsOnRecord(access, was)) {
        tally.unsure(
            Subjects.words(access),
            "The draft decides each request to this host, and the requests were not recorded.");
      }
    } else if (!wasByRequest) { // Otherwise each request speaks for itself.
      tally.decided(id, access, was.getDecision(), now);
    }
  }

  /** The proxy reads plain HTTP even when no rule needs it to. */
  private boolean hasRequestsOnRecord(NetworkAccess access, ActionDecided was) {
    return access.getPort() == 80 && was.getDecision() == Decision.allow;
  }

  private void covered(ConnectionRecord record) {
    Action grant = record.getAction().flatMap(past.run().actions()::find).orElse(null);
    if (grant == null
        || !(grant.subject() instanceof NetworkAccess granted)
        || !record.getAllowed()
        || record.getMethod().isEmpty()) {
      return;
    }
    NetworkAccess request =
        NetworkAccess.newBuilder(granted)
            .setMethod(record.getMethod().get())
            .setPath(record.getPath().orElse(""))
            .build();
    boolean decidedWhole =
        granted.getMethod().isEmpty() && !decide(granted).getRule().equals(NetworkRules.BY_REQUEST);
    if (!request.equals(granted) && !decidedWhole) {
      Decision was = grant.decision().orElseThrow().getDecision();
      ActionDecided now = decide(request);
      // An install makes thousands of requests that are refused alike. What is let in is named.
      Function<NetworkAccess, String> likeness =
          now.getDecision() == Decision.allow ? Subjects::words : NetworkRules::place;
      tally.decided(grant.id(), request, was, now, likeness);
    }
  }

  private void installed(InstallRecord install) {
    PackageFile file = install.getDownload();
    if (packagesDecided.contains(Subjects.coordinates(file))) {
      return;
    }
    NetworkAccess access =
        NetworkAccess.newBuilder().setHost("").setPort(443).setDownload(file).build();
    ActionDecided now = decide(access);
    notePackage(file, now);
    Decision was = install.getApprovedBy().isEmpty() ? Decision.allow : Decision.ask;
    tally.decided(install.getCommand().orElse(""), access, was, now);
  }

  private void notePackage(PackageFile file, ActionDecided now) {
    packagesDecided.add(Subjects.coordinates(file));
    if (draft.egress().packages().getMinReleaseAgeMs() > 0
        && file.getAgeMs().isEmpty()
        && now.getDecision() != Decision.deny) {
      tally.unsure(Subjects.coordinates(file), "The date of its release was not recorded.");
    }
  }

  private ActionDecided decide(NetworkAccess access) {
    return draft.egress().decide("", access, past.run().accepted().getTask().getRepo());
  }
}
