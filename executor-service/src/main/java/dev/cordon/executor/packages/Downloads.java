package dev.cordon.executor.packages;

import dev.cordon.executor.proxy.Call;
import dev.cordon.executor.proxy.Gatekeeper;
import dev.cordon.executor.proxy.Redirects;
import dev.cordon.executor.proxy.Reply;
import dev.cordon.executor.proxy.Stage;
import dev.cordon.executor.wire.Pieces;
import dev.cordon.platform.document.Sizes;
import dev.cordon.platform.network.Objection;
import dev.cordon.platform.network.Scopes;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.InstallRecord;
import dev.cordon.schemas.avro.PackageFile;
import dev.cordon.schemas.avro.PackageLimits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Takes downloads to the registry that serves them, has each package admitted, and records it. It
 * works on the requests alone, so it holds whichever program makes them.
 *
 * @param spool a private folder for archives that are being looked into
 */
public record Downloads(
    Registries registries,
    Lockfiles lockfiles,
    Gatekeeper gatekeeper,
    Redirects redirects,
    Path spool,
    InstantSource clock,
    Consumer<InstallRecord> installs)
    implements Stage {
  private static final int LARGEST_IN_MEMORY = 512 << 10;
  private static final long LARGEST_SPOOLED = 2L << 30;

  @Override
  public Reply handle(Call asked, Next next) throws IOException {
    String method = asked.head().method().name();
    Route route = routeOf(asked).orElse(null);
    if (route == null) {
      return next.send(asked);
    }
    Call call = route.reroute(asked);
    call.head().headers().remove("Upgrade");
    Optional<Coordinates> wanted = Coordinates.of(route.manager(), route.below(asked.path()));
    Reply reply =
        wanted.isPresent() && method.equals("GET")
            ? fetch(route, wanted.get(), call, next)
            : metadata(route, call, next);
    String location = reply.head().headers().get("Location");
    if (location != null) {
      String absolute =
          location.matches("/[^/].*") ? route.to().resolve("/") + location.substring(1) : location;
      reply
          .head()
          .headers()
          .set("Location", absolute.replace(route.to().toString(), route.from().toString()));
    }
    return reply;
  }

  /**
   * Anything but a download got here by a rule for the host, and goes there with no login of ours.
   */
  private Optional<Route> routeOf(Call call) {
    String method = call.head().method().name();
    return registries
        .route(call.to().target(), call.path())
        .filter(
            unused ->
                call.ruling().granted().getOpened()
                    && (Scopes.covers(Scopes.DOWNLOADS, method, call.path())
                        || Scopes.covers(Scopes.NPM_AUDIT, method, call.path())));
  }

  private Call rerouted(Call call) throws IOException {
    Optional<Route> route = routeOf(call);
    return route.isPresent() ? route.get().reroute(call) : call;
  }

  /** An index links to its files, and the links must lead back the way that the request came. */
  private static Reply metadata(Route route, Call call, Next next) throws IOException {
    boolean relinks =
        !route.from().equals(route.to())
            && List.of("npm", "pip", "cargo").contains(route.manager());
    boolean loggedIn =
        route.login().isPresent()
            && route.manager().equals("cargo")
            && call.path().endsWith("/config.json");
    if (!relinks && !loggedIn) {
      return next.send(call);
    }
    call.head().headers().remove("Range").set("Accept-Encoding", "gzip");
    Reply reply =
        next.send(call)
            .decoded()
            .changed(new Replacement(route.to().toString(), route.from().toString()));
    // Cargo would look for a token of its own.
    return loggedIn
        ? reply.changed(new Replacement("\"auth-required\"", "\"auth-brokered\""))
        : reply;
  }

  private Reply fetch(Route route, Coordinates wanted, Call call, Next next) throws IOException {
    PackageLimits limits = call.ruling().granted().getPackages();
    PackageFile.Builder file =
        PackageFile.newBuilder()
            .setManager(wanted.manager())
            .setName(wanted.name())
            .setVersion(wanted.version())
            .setLocked(lockfiles.name(wanted))
            .setScripts(InstallScripts.byName(wanted));
    if (Objection.to(file.build(), limits).stream().anyMatch(Objection::denies)) {
      gatekeeper.admit(call, file.build()); // Before the registry hears of it.
    }
    boolean dated = limits.getMinReleaseAgeMs() > 0;
    Optional<Instant> released =
        dated && wanted.manager().equals("npm")
            ? ReleaseDates.ofNpm(route, wanted, call, next)
            : Optional.empty();
    call.head().headers().remove("Range").remove("If-Range").set("Accept-Encoding", "identity");
    Reply reply = redirects.follow(call, next.send(call), this::rerouted);
    try {
      return admitted(route, wanted, call, reply, released, file);
    } catch (IOException | RuntimeException e) {
      reply.body().close();
      throw e;
    }
  }

  private Reply admitted(
      Route route,
      Coordinates wanted,
      Call call,
      Reply reply,
      Optional<Instant> released,
      PackageFile.Builder file)
      throws IOException {
    int status = reply.head().status().code();
    if (status >= 400 || status == 304) {
      return reply;
    }
    if (call.ruling().granted().getPackages().getMinReleaseAgeMs() > 0) {
      released
          .or(() -> ReleaseDates.ofFile(reply.head()))
          .ifPresent(at -> file.setAgeMs(Duration.between(at, clock.instant()).toMillis()));
    }
    if (status != 200) {
      gatekeeper.admit(
          call,
          (InstallScripts.areInside(wanted) ? file.setScripts(InstallScripts.UNKNOWN) : file)
              .build());
      return reply;
    }
    InputStream body =
        InstallScripts.areInside(wanted) ? lookInto(reply.body(), file) : reply.body();
    try {
      List<String> approvers = gatekeeper.admit(call, file.build());
      return new Reply(
          reply.head(),
          hashed(
              body,
              digest ->
                  installs.accept(
                      new InstallRecord(
                          call.command().orElse(null),
                          route.to().toString(),
                          file.build(),
                          wanted.file(),
                          digest.toString(),
                          approvers))));
    } catch (IOException | RuntimeException e) {
      body.close();
      throw e;
    }
  }

  /** No byte reaches the sandbox before the scripts are known. */
  private InputStream lookInto(InputStream body, PackageFile.Builder file) throws IOException {
    try (body) {
      byte[] start = body.readNBytes(LARGEST_IN_MEMORY);
      if (start.length < LARGEST_IN_MEMORY) {
        file.setScripts(InstallScripts.inside(new ByteArrayInputStream(start)));
        return new ByteArrayInputStream(start);
      }
      return spooled(new SequenceInputStream(new ByteArrayInputStream(start), body), file);
    }
  }

  private InputStream spooled(InputStream body, PackageFile.Builder file) throws IOException {
    Path archive = Files.createTempFile(spool, "package", null);
    try {
      try (OutputStream out = Files.newOutputStream(archive)) {
        byte[] buffer = new byte[1 << 16];
        long size = 0;
        for (int count; (count = body.read(buffer)) >= 0; out.write(buffer, 0, count)) {
          if ((size += count) > LARGEST_SPOOLED) {
            throw new IOException("the package is larger than " + Sizes.format(LARGEST_SPOOLED));
          }
        }
      }
      file.setScripts(InstallScripts.inside(Files.newInputStream(archive)));
      return Files.newInputStream(archive);
    } finally {
      Files.delete(archive);
    }
  }

  private static InputStream hashed(InputStream body, Consumer<Digest> whole) {
    MessageDigest hash = Digest.newHash();
    return Pieces.filter(
        body,
        (piece, last) -> {
          hash.update(piece);
          if (last) {
            whole.accept(Digest.finish(hash));
          }
          return piece;
        });
  }
}
