package dev.cordon.cli.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cordon.platform.git.GitPath;
import java.security.MessageDigest;
import java.util.regex.Pattern;

/**
 * One name in a backup. Names and targets hold one byte in each character.
 *
 * @param modified in seconds
 * @param target a link's; otherwise empty
 */
record Entry(Kind kind, String name, int mode, long modified, long size, String target) {
  static final int FORMAT = 1;
  static final String FIRST = "cordon-backup.json";
  static final String HOME = "home";
  static final String LAST = "sha256";

  /** It leaves a quarter of the kernel's limit for the path of the home itself. */
  static final int MAX_NAME = 3000;

  /** What a server makes again, or what is true only of the one that ran. */
  private static final Pattern TRANSIENT =
      Pattern.compile("home/(lock|server\\.json|logs|tables|nodes/[^/]+/mirrors)");

  private static final Pattern FOREIGN =
      Pattern.compile("home/(nodes/[^/]+/[^/]+/[^/]+|agents/[^/]+)/.+", Pattern.DOTALL);

  enum Kind {
    FOLDER,
    FILE,
    LINK
  }

  static boolean isTransient(String name) {
    return TRANSIENT.matcher(name).matches();
  }

  /**
   * Whether a sandbox or a package manager may have made this name. Only there is a link kept as a
   * link: the server would follow any other, out of its home.
   */
  static boolean isForeign(String name) {
    return FOREIGN.matcher(name).matches();
  }

  static String shown(String name) {
    return new GitPath(name.substring(0, Math.min(name.length(), 200))).quoted("");
  }

  void addTo(MessageDigest hash) {
    String head =
        kind + " " + mode + " " + modified + " " + size + " " + name + "\0" + target + "\0";
    hash.update(head.getBytes(ISO_8859_1));
  }
}
