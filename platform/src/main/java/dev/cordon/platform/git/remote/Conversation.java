package dev.cordon.platform.git.remote;

import dev.cordon.platform.git.Cancellation;
import dev.cordon.platform.value.RunFailure;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jgit.errors.NotSupportedException;
import org.eclipse.jgit.errors.TransportException;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.transport.FetchConnection;
import org.eclipse.jgit.transport.PushConnection;
import org.eclipse.jgit.transport.RefSpec;
import org.eclipse.jgit.transport.RemoteRefUpdate;
import org.eclipse.jgit.transport.Transport;
import org.jspecify.annotations.Nullable;

/** The git protocol with one remote repository, on a {@link Line}. */
final class Conversation implements AutoCloseable {
  /** How GitHub's protections and rulesets, and GitLab's protections, word a refusal. */
  private static final Pattern PROTECTED =
      Pattern.compile(
          "(?i)protected (branch|ref)|creations being restricted|through a pull request");

  private final Remote remote;
  private final Repository local;
  private final List<RefSpec> names;
  private final Transports transports;
  private final Line line;
  private @Nullable Transport transport;
  private @Nullable FetchConnection connection;

  /** Takes over {@code local}, and closes it once nothing can be writing to it. */
  Conversation(
      Remote remote,
      Repository local,
      List<String> moreRefs,
      Transports transports,
      Cancellation cancellation) {
    this.remote = remote;
    this.local = local;
    this.transports = transports;
    this.line = new Line(cancellation);
    this.names =
        Stream.concat(Stream.of("refs/heads/*", "refs/tags/*"), moreRefs.stream())
            .map(name -> new RefSpec(name + ":" + name))
            .toList();
  }

  Map<String, Ref> refs() throws IOException {
    return call(() -> connect().getRefsMap());
  }

  void fetch(List<Ref> wanted, Set<ObjectId> known) throws IOException {
    call(
        () -> {
          connect().fetch(line.abandoned().monitor(), wanted, known);
          disconnect();
          return true;
        });
  }

  /**
   * The server moves the ref only if it is still at {@code from}, which is zero for a new one, so
   * no race can overwrite a commit.
   */
  boolean move(String ref, ObjectId from, ObjectId to) throws IOException {
    return push(new RemoteRefUpdate(local, to.name(), to, ref, false, null, from), from);
  }

  /** Deletes a ref, unless it is no longer at a commit. */
  boolean delete(String ref, ObjectId commit) throws IOException {
    return push(
        new RemoteRefUpdate(local, (String) null, ObjectId.zeroId(), ref, true, null, commit),
        commit);
  }

  private boolean push(RemoteRefUpdate update, ObjectId expected) throws IOException {
    String ref = update.getRemoteName();
    return call(
        () -> {
          disconnect();
          try (Transport own = transports.open(local, remote);
              PushConnection push = own.openPush()) {
            Ref found = push.getRef(ref);
            if (!expected.equals(found == null ? ObjectId.zeroId() : found.getObjectId())) {
              return false;
            }
            push.push(line.abandoned().monitor(), Map.of(ref, update));
            if (update.getStatus() != RemoteRefUpdate.Status.OK) {
              String said = Objects.toString(update.getMessage(), "") + " " + push.getMessages();
              throw refusal(ref, said);
            }
            return true;
          }
        });
  }

  @Override
  public void close() {
    line.finish(
        () -> {
          disconnect();
          local.close();
        });
  }

  private RunFailure refusal(String ref, String said) {
    String refused = remote + " refused " + ref + ": " + Transports.brief(said);
    return PROTECTED.matcher(said).find()
        ? new RunFailure(
            "branch_protected",
            "The branch is protected. Let Cordon's account push to agent/*, or apply the run's"
                + " patch instead. "
                + refused)
        : new RunFailure("push_refused", refused);
  }

  private <T> T call(Line.Call<T> call) throws IOException {
    try {
      return line.call(call);
    } catch (TransportException | NotSupportedException e) {
      throw transports.explain(remote, e);
    }
  }

  private FetchConnection connect() throws IOException {
    if (connection == null) {
      transport = transports.open(local, remote);
      connection = transport.openFetch(names, Constants.HEAD);
    }
    return connection;
  }

  private void disconnect() {
    if (connection != null) {
      connection.close();
      connection = null;
    }
    if (transport != null) {
      transport.close();
      transport = null;
    }
  }
}
