package dev.cordon.review.page.diff;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * As much of a family of languages as it takes to colour a line.
 *
 * @param lineComment what starts a comment that ends with its line; empty for none
 * @param blockStart what starts a comment that may go on over lines; empty for none
 * @param hasKeys whether a word or string before a colon or an equals sign is a key
 */
record Language(
    Set<String> endings,
    String lineComment,
    String blockStart,
    String blockEnd,
    boolean hasKeys,
    Set<String> keywords) {
  private static final String COMMON = "if else for while return break continue true false ";

  private static final List<Language> ALL =
      List.of(
          curly(
              "js jsx mjs cjs ts tsx mts cts vue svelte",
              "as async await case catch class const default delete do enum export extends finally from function"
                  + " implements import in instanceof interface let new null of static super switch this throw"
                  + " try type typeof undefined var void yield"),
          curly(
              "java kt kts scala groovy gradle cs swift dart php avdl proto",
              "abstract boolean case catch class default do double enum extends final finally fun func function"
                  + " implements import instanceof int interface let long namespace new null override package"
                  + " private protected public record static super switch this throw throws try using val var void"),
          curly(
              "c h cc cpp hpp cxx m",
              "auto bool case char class const default define do double enum extern float goto include inline int"
                  + " long namespace nullptr sizeof static struct switch template typedef unsigned void"),
          curly(
              "go",
              "case chan const default defer func go import interface map nil package range select struct switch type var"),
          curly(
              "rs",
              "as async await const crate dyn enum fn impl in let loop match mod move mut pub ref self static struct trait type unsafe use where"),
          hashed(
              "py pyi",
              false,
              "and as assert async await class def del elif except finally from import in is lambda not or pass"
                  + " raise try with yield None True False"),
          hashed(
              "rb rake gemfile ex exs pl",
              false,
              "begin case class def do elsif end ensure module my nil require rescue self sub unless use when yield"),
          hashed(
              "sh bash zsh dockerfile makefile mk",
              false,
              "case do done elif esac export fi function in local then until FROM RUN COPY ENV CMD WORKDIR ENTRYPOINT"),
          hashed("yaml yml toml ini properties env tf cfg conf", true, "null"),
          new Language(words("json jsonc"), "//", "/*", "*/", true, words("true false null")),
          new Language(
              words("css scss less"), "", "/*", "*/", true, words("important media import")),
          new Language(words("html htm xml svg jte"), "", "<!--", "-->", true, Set.of()),
          new Language(
              words("sql"),
              "--",
              "/*",
              "*/",
              false,
              words(
                  bothCases(
                      "add alter and as by column create default delete drop from grant group index insert into join key"
                          + " not null on or order primary references select set table update values where"))));

  /** By a file's extension, or by its whole name if it has none. */
  static Optional<Language> of(String path) {
    String ending =
        path.substring(Math.max(path.lastIndexOf('.'), path.lastIndexOf('/')) + 1)
            .toLowerCase(Locale.ROOT);
    return ALL.stream().filter(language -> language.endings().contains(ending)).findFirst();
  }

  private static Language curly(String endings, String keywords) {
    return new Language(words(endings), "//", "/*", "*/", false, words(COMMON + keywords));
  }

  private static Language hashed(String endings, boolean data, String keywords) {
    return new Language(
        words(endings), "#", "", "", data, words((data ? "true false " : COMMON) + keywords));
  }

  private static String bothCases(String words) {
    return words + " " + words.toUpperCase(Locale.ROOT);
  }

  private static Set<String> words(String text) {
    return Set.copyOf(List.of(text.split(" ", -1)));
  }
}
