package dev.cordon.gateway.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.gateway.preview.Door;
import dev.cordon.gateway.preview.PreviewIntake;
import dev.cordon.gateway.preview.PreviewOrder;
import dev.cordon.gateway.preview.Site;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.identity.Credentials;
import dev.cordon.platform.identity.TokenOrder;
import dev.cordon.platform.identity.Tokens;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.run.Run;
import dev.cordon.schemas.run.RunId;
import java.io.IOException;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Hosts for a sandbox's ports. The SDKs make each as {@code PORT-ID.DOMAIN} without asking, so the
 * domain holds the secret, and a port's preview is opened at its first visit.
 */
public final class PortHosts implements Door.Aliases {
  private static final Pattern HOST =
      Pattern.compile("([1-9]\\d{0,4})-([a-z0-9]+)\\.([0-9a-f]{32})\\.([a-z0-9.-]+)(?::\\d{1,5})?");

  /** Such a preview closes with its run's work, long before this. */
  private static final Duration TTL = Duration.ofDays(365);

  private final Runs runs;
  private final PreviewIntake previews;
  private final Tokens tokens;

  public PortHosts(Runs runs, PreviewIntake previews, Credentials credentials) {
    this.runs = runs;
    this.previews = previews;
    this.tokens = credentials.tokens();
  }

  /** For those who may drive the run. It is the same at every replica, and after a pause. */
  public String domainOf(Run run) {
    return secretOf(run, "") + "." + previews.site().domain() + previews.site().portSuffix();
  }

  @Override
  public Optional<String> secretFor(Site site, String host)
      throws IOException, InterruptedException {
    Matcher parts = HOST.matcher(host.toLowerCase(Locale.ROOT));
    if (!parts.matches()
        || !parts.group(4).equals(site.domain())
        || !RunId.isValid(parts.group(2))) {
      return Optional.empty();
    }
    Run run = runs.findOpen(new RunId(parts.group(2))).orElse(null);
    if (run == null
        || !MessageDigest.isEqual(
            secretOf(run, "").getBytes(UTF_8), parts.group(3).getBytes(UTF_8))) {
      return Optional.empty();
    }
    if (!SandboxView.exists(run)) {
      throw new Problem(410, "closed", "This sandbox has ended.");
    }
    int port = Integer.parseInt(parts.group(1));
    String secret = secretOf(run, " port " + port + " round " + run.round().number());
    previews.ensure(
        run.id(), new PreviewOrder(port, TTL, List.of()), secret, TokenOrder.agentOf(run.id()));
    return Optional.of(secret);
  }

  private String secretOf(Run run, String part) {
    return tokens.secretFor("hosts-v1 " + run.id() + " " + run.createdAt() + part).substring(0, 32);
  }
}
