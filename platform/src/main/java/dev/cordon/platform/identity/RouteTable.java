package dev.cordon.platform.identity;

import dev.cordon.schemas.run.Approval;
import dev.cordon.schemas.run.RunId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The right that each route asks for. A route with no line here is for admins alone.
 *
 * <p>A variable named {@code run} or {@code approval} says which run a request is about, and so
 * does {@code ?run} for a route that keeps to the run in that parameter, or in an SDK's header. The
 * controller may name its own variables as it likes.
 */
public final class RouteTable {
  private static final String TABLE =
      """
      GET    /                                              read
      GET    /runs                                          read
      GET    /runs/{run}                                    read
      GET    /runs/{run}/file                               read
      GET    /runs/{run}/image                              read
      GET    /runs/{run}/patch                              read
      GET    /runs/{run}/artifact                           read
      GET    /runs/{run}/commands/{command}                 read
      GET    /runs/{run}/commands/{command}/output          read
      POST   /runs/{run}/validation                         validate
      GET    /approvals/{approval}                          read
      POST   /approvals/{approval}                          review
      GET    /assets/{name}                                 open
      GET    /login                                         open
      POST   /login                                         open
      GET    /login/oidc                                    open
      GET    /login/oidc/callback                           open
      GET    /token                                         signed_in
      POST   /token                                         signed_in
      POST   /logout                                        signed_in
      POST   /v1/sign-in-links                              signed_in

      GET    /v1/whoami                                     signed_in
      GET    /v1/dead-letters                               audit
      GET    /v1/dead-letters/{id}                          audit
      POST   /v1/dead-letters/{id}/resend                   admin
      GET    /v1/tokens                                     signed_in
      POST   /v1/tokens                                     submit
      DELETE /v1/tokens                                     signed_in
      DELETE /v1/tokens/{token}                             signed_in
      POST   /mcp                                           signed_in

      POST   /v1/runs                                       submit
      GET    /v1/runs                                       read
      GET    /v1/runs/{run}                                 read
      GET    /v1/runs/{run}/stream                          read
      POST   /v1/runs/{run}/finish                          drive
      POST   /v1/runs/{run}/cancel                          drive

      POST   /v1/runs/{run}/commands                        drive
      GET    /v1/runs/{run}/commands                        read
      GET    /v1/runs/{run}/commands/{command}              read
      GET    /v1/runs/{run}/commands/{command}/trace        read
      POST   /v1/runs/{run}/commands/{command}/signal       drive
      POST   /v1/runs/{run}/commands/{command}/kill         drive
      PUT    /v1/runs/{run}/commands/{command}/input        drive
      PUT    /v1/runs/{run}/commands/{command}/terminal     drive
      GET    /v1/runs/{run}/processes                       read
      GET    /v1/runs/{run}/ports/{port}                    inspect
      GET    /v1/runs/{run}/files                           drive
      PUT    /v1/runs/{run}/files                           drive
      DELETE /v1/runs/{run}/files                           drive
      GET    /v1/runs/{run}/files/stat                      drive
      GET    /v1/runs/{run}/files/list                      drive
      GET    /v1/runs/{run}/files/watch                     drive
      POST   /v1/runs/{run}/files/folder                    drive
      POST   /v1/runs/{run}/files/move                      drive
      POST   /v1/runs/{run}/clone                           drive
      POST   /v1/runs/{run}/browser                         drive
      POST   /v1/runs/{run}/browser/{verb}                  drive

      POST   /v1/runs/{run}/pause                           drive
      POST   /v1/runs/{run}/resume                          drive
      POST   /v1/runs/{run}/continue                        own
      POST   /v1/runs/{run}/rewind                          drive
      POST   /v1/runs/{run}/fork                            own
      GET    /v1/runs/{run}/snapshots                       read

      POST   /v1/runs/{run}/previews                        inspect
      GET    /v1/runs/{run}/previews                        read
      GET    /v1/runs/{run}/previews/{preview}              read
      DELETE /v1/runs/{run}/previews/{preview}              inspect

      POST   /sandboxes                                     submit
      POST   /v2/sandboxes                                  submit
      GET    /sandboxes                                     read
      GET    /v2/sandboxes                                  read
      GET    /sandboxes/{run}                               read
      DELETE /sandboxes/{run}                               drive
      POST   /sandboxes/{run}/connect                       own
      POST   /v2/sandboxes/{run}/connect                    own
      POST   /sandboxes/{run}/timeout                       drive
      POST   /sandboxes/{run}/pause                         drive
      GET    /health?run                                    drive
      GET    /files?run                                     drive
      POST   /files?run                                     drive
      POST   /process.Process/Start?run                     drive
      POST   /process.Process/Connect?run                   drive
      POST   /process.Process/List?run                      drive
      POST   /process.Process/SendInput?run                 drive
      POST   /process.Process/StreamInput?run               drive
      POST   /process.Process/CloseStdin?run                drive
      POST   /process.Process/Update?run                    drive
      POST   /process.Process/SendSignal?run                drive
      POST   /filesystem.Filesystem/Stat?run                drive
      POST   /filesystem.Filesystem/ListDir?run             drive
      POST   /filesystem.Filesystem/MakeDir?run             drive
      POST   /filesystem.Filesystem/Move?run                drive
      POST   /filesystem.Filesystem/Remove?run              drive
      POST   /filesystem.Filesystem/WatchDir?run            drive
      POST   /filesystem.Filesystem/CreateWatcher?run       drive
      POST   /filesystem.Filesystem/GetWatcherEvents?run    drive
      POST   /filesystem.Filesystem/RemoveWatcher?run       drive
      GET    /sandboxes/quota                               signed_in
      GET    /sandboxes/events                              signed_in
      ANY    /sandboxes/{sandbox}/{call}                    signed_in
      ANY    /snapshots                                     signed_in
      ANY    /templates/{*rest}                             signed_in
      ANY    /v2/templates/{*rest}                          signed_in
      ANY    /v3/templates                                  signed_in
      ANY    /volumes/{*rest}                               signed_in
      ANY    /volumecontent/{*rest}                         signed_in
      ANY    /secrets/{*rest}                               signed_in

      GET    /v1/approvals?run                              read
      GET    /v1/approvals/{approval}                       read
      POST   /v1/approvals/{approval}/decision              review
      GET    /v1/reviews/{run}                              read
      POST   /v1/reviews/{run}/validation                   validate

      GET    /v1/evidence/key                               signed_in
      GET    /v1/evidence/keys                              signed_in
      POST   /v1/evidence/keys                              admin
      GET    /v1/evidence                                   audit
      GET    /v1/evidence/index                             audit
      GET    /v1/evidence/gc                                admin
      POST   /v1/evidence/gc                                admin
      GET    /v1/evidence/{run}/record                      audit
      PUT    /v1/evidence/{run}/holds/{name}                admin
      DELETE /v1/evidence/{run}/holds/{name}                admin
      GET    /v1/evidence/{run}/artifacts-left-out          read
      GET    /v1/evidence/{run}/events                      read
      GET    /v1/evidence/{run}/patch                       read
      GET    /v1/evidence/{run}/rounds/{round}/patch        read
      GET    /v1/evidence/{run}/diff                        read
      GET    /v1/evidence/{run}/artifacts                   read
      GET    /v1/evidence/{run}/bundle                      read
      GET    /v1/evidence/{run}/traffic                     read
      GET    /v1/evidence/{run}/installs                    read
      GET    /v1/evidence/{run}/transcript                  read
      GET    /v1/evidence/{run}/sbom                        read

      GET    /v1/policies                                   read
      GET    /v1/policies/{name}                            read
      PUT    /v1/policies/{name}                            admin
      GET    /v1/bindings                                   read
      PUT    /v1/bindings                                   admin
      DELETE /v1/bindings                                   admin
      POST   /v1/policies/replay                            audit
      POST   /v1/policies/suggest                           audit

      GET    /v1/audit/search                               audit
      GET    /v1/audit/agents                               audit
      POST   /v1/audit/rebuild                              admin

      GET    /v1/storage                                    admin
      POST   /v1/storage/gc                                 admin
      GET    /v1/branches                                   admin
      POST   /v1/branches/gc                                admin

      GET    /v1/nodes                                      audit
      POST   /v1/nodes/{node}/drain                         admin
      POST   /v1/nodes/{node}/resume                        admin
      POST   /v1/nodes/{node}/evict                         admin

      GET    /openapi.json                                  open
      GET    /metrics                                       audit
      GET    /v1/forges                                     admin
      POST   /webhooks/{tracker}                            open
      """;

  private static final String RUN_PARAMETER = "?run";
  private static final Pattern VARIABLE = Pattern.compile("\\{\\*?(\\w+)[^/]*}");

  private static final Map<String, Route> ROUTES =
      TABLE
          .lines()
          .filter(line -> !line.isBlank())
          .map(line -> line.split(" +", -1))
          .map(words -> new Route(words[0], words[1], Right.valueOf(words[2])))
          .collect(
              Collectors.toUnmodifiableMap(
                  route -> key(route.method(), route.path().replace(RUN_PARAMETER, "")),
                  route -> route));

  /** One line of the table. */
  public record Route(String method, String path, Right right) {
    /**
     * The run that a request is about.
     *
     * @param values those of the path's variables, in order
     * @param parameter the request's {@code run} parameter
     */
    public Optional<RunId> runOf(List<String> values, Optional<String> parameter) {
      List<String> names = variablesOf(path);
      if (names.contains("approval")) {
        return Approval.runOf(values.get(names.indexOf("approval")));
      }
      Optional<String> run =
          names.contains("run")
              ? Optional.of(values.get(names.indexOf("run")))
              : parameter.filter(unused -> path.endsWith(RUN_PARAMETER));
      return run.filter(RunId::isValid).map(RunId::new);
    }
  }

  private RouteTable() {}

  /** The line for a controller's pattern, if it has one. */
  public static Optional<Route> find(String method, String pattern) {
    return Optional.ofNullable(ROUTES.get(key(method.equals("HEAD") ? "GET" : method, pattern)))
        .or(() -> Optional.ofNullable(ROUTES.get(key("ANY", pattern))));
  }

  public static Collection<Route> all() {
    return ROUTES.values();
  }

  /** The names of a pattern's variables, in order. */
  public static List<String> variablesOf(String pattern) {
    return VARIABLE.matcher(pattern).results().map(found -> found.group(1)).toList();
  }

  private static String key(String method, String pattern) {
    return method + " " + VARIABLE.matcher(pattern).replaceAll("{}");
  }
}
