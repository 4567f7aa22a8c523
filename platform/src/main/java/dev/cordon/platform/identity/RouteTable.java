package dev.cordon.platform.identity;

import dev.cordon.platform.run.Approval;
import dev.cordon.platform.value.RunId;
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
 * does {@code ?run} for a route that keeps to the run in that parameter. The controller may name
 * its own variables as it likes.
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
      POST   /logout                                        signed_in
      POST   /v1/sign-in-links                              signed_in

      GET    /v1/whoami                                     signed_in
      GET    /v1/tokens                                     signed_in
      POST   /v1/tokens                                     submit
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
      POST   /v1/policies/replay                            audit
      POST   /v1/policies/suggest                           audit

      GET    /v1/audit/search                               audit
      GET    /v1/audit/agents                               audit
      POST   /v1/audit/rebuild                              admin

      GET    /v1/storage                                    admin
      POST   /v1/storage/gc                                 admin
      GET    /v1/branches                                   admin
      POST   /v1/branches/gc                                admin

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
    return Optional.ofNullable(ROUTES.get(key(method.equals("HEAD") ? "GET" : method, pattern)));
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
