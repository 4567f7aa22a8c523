package dev.cordon.review.page;

import dev.cordon.platform.identity.Caller;
import dev.cordon.review.page.text.Query;
import java.util.Optional;

/**
 * What every page has around it.
 *
 * @param caller none on the pages that need no session
 * @param csrf what the page's forms send back; empty when a token was sent, and no cookie
 * @param waiting how many approvals the caller could give
 * @param version what changes when the page does; empty for a page that is not live
 * @param assets what changes when the style sheet or the script does
 * @param singleSignOn whether the server has an identity provider
 */
public record Frame(
    Optional<Caller> caller,
    String csrf,
    int waiting,
    Query query,
    String version,
    String assets,
    boolean singleSignOn) {
  public String asset(String name) {
    return "/assets/" + name + "?v=" + assets;
  }

  public boolean isAt(String path) {
    return query.path().equals(path) || query.path().startsWith(path + "/");
  }
}
