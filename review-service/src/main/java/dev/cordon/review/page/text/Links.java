package dev.cordon.review.page.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.schemas.run.RunId;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.regex.Pattern;

/** The addresses that pages link and lead to. */
public final class Links {
  private static final Pattern WEB = Pattern.compile("(?i)https?://[!-~]+");
  private static final Pattern OWN =
      Pattern.compile("/(token|(runs|approvals)(/[\\w.%-]+)*+)?(\\?[\\w.%&=+*-]*)?");

  private Links() {}

  public static String run(RunId run) {
    return "/runs/" + run;
  }

  public static String command(RunId run, String command) {
    return run(run) + "/commands/" + encode(command);
  }

  /** The line of the timeline that shows an event. */
  public static String moment(RunId run, int seq) {
    return run(run) + "?tab=timeline&at=" + seq + "#e-" + seq;
  }

  public static String approval(String approval) {
    return "/approvals/" + encode(approval);
  }

  public static String artifact(RunId run, int round, String path) {
    return run(run) + "/artifact?round=" + round + "&path=" + encode(path);
  }

  /** An address from outside, if it is safe to link to. */
  public static Optional<String> outside(String url) {
    return Optional.of(url).filter(WEB.asMatchPredicate());
  }

  /** Where a form asks to go next, if that is one of the pages; otherwise the inbox. */
  public static String own(String wanted) {
    return wanted.length() <= 2000 && OWN.matcher(wanted).matches() ? wanted : "/";
  }

  public static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
