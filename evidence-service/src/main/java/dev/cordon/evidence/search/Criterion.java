package dev.cordon.evidence.search;

import dev.cordon.platform.network.Objection;
import dev.cordon.platform.network.Wildcard;
import dev.cordon.schemas.avro.PackageFile;
import dev.cordon.schemas.run.SandboxPath;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What a search can ask of a run, and how a pattern matches each. */
public enum Criterion {
  /** {@code [MANAGER:]NAME[@VERSION]}, in any spelling that the registry takes for the same. */
  PACKAGE("package") {
    @Override
    boolean matches(String pattern, String subject) {
      int colon = subject.indexOf(':');
      int at = subject.lastIndexOf('@');
      PackageFile file =
          PackageFile.newBuilder()
              .setManager(subject.substring(0, colon))
              .setName(subject.substring(colon + 1, at))
              .setVersion(subject.substring(at + 1))
              .setLocked(true)
              .build();
      return Objection.names(List.of(pattern), file);
    }
  },
  HOST("host"),
  SECRET("secret"),
  /** A folder covers what is in it, and a name with no slash matches at any depth. */
  PATH("path") {
    @Override
    boolean matches(String pattern, String subject) {
      String path = relative(pattern).replaceFirst("^\\./", "").replaceFirst("(?<=.)/+$", "");
      return Wildcard.path(path + "/**", subject)
          || ((path.startsWith("**/") || !pattern.contains("/"))
              && Wildcard.path("**/" + path.replaceFirst("^\\*\\*/", "") + "/**", "/" + subject));
    }
  },
  APPROVED_BY("approved_by");

  private static final String CHECKOUT = SandboxPath.PROJECT.value() + "/";

  /** Its parameter, and the kind of its facts. */
  public final String word;

  Criterion(String word) {
    this.word = word;
  }

  /** A star stands for any characters, and case makes no difference. */
  boolean matches(String pattern, String subject) {
    return Wildcard.name(pattern.toLowerCase(Locale.ROOT), subject.toLowerCase(Locale.ROOT));
  }

  /**
   * Lower-case letters and digits that every match holds, by which the table can pass over the
   * rest.
   */
  static String clue(String pattern) {
    return Stream.of(relative(pattern).split("[^A-Za-z0-9]+", -1))
        .max(Comparator.comparingInt(String::length))
        .orElse("")
        .toLowerCase(Locale.ROOT);
  }

  /** A path in the checkout goes by its relative name. */
  static String relative(String path) {
    return path.startsWith(CHECKOUT) ? path.substring(CHECKOUT.length()) : path;
  }
}
