package dev.cordon.platform.browser;

import dev.cordon.platform.document.Value;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;

/**
 * A key, with the modifiers that are held meanwhile.
 *
 * @param name as in the DOM's {@code KeyboardEvent.key}
 * @param code its Windows virtual-key code, by which Chromium knows keys everywhere
 * @param modifiers DevTools' bits for them
 */
public record Key(String name, int code, int modifiers) {
  public static final Key ENTER = new Key("Enter", 13, 0);
  public static final Key DELETE = new Key("Delete", 46, 0);

  private static final int SHIFT = 8;
  private static final List<String> MODIFIERS = List.of("Alt", "Control", "Meta", "Shift");
  private static final Map<String, Integer> NAMED =
      Map.ofEntries(
          Map.entry("Backspace", 8),
          Map.entry("Tab", 9),
          Map.entry(ENTER.name, ENTER.code),
          Map.entry("Escape", 27),
          Map.entry("Space", 32),
          Map.entry("PageUp", 33),
          Map.entry("PageDown", 34),
          Map.entry("End", 35),
          Map.entry("Home", 36),
          Map.entry("ArrowLeft", 37),
          Map.entry("ArrowUp", 38),
          Map.entry("ArrowRight", 39),
          Map.entry("ArrowDown", 40),
          Map.entry(DELETE.name, DELETE.code));

  /** Reads a key such as {@code Enter}, {@code a} or {@code Control+Shift+z}. */
  static Key read(Value value) {
    String rest = value.text();
    int modifiers = 0;
    for (int plus = rest.indexOf('+'); plus > 0; plus = rest.indexOf('+')) {
      int index = MODIFIERS.indexOf(rest.substring(0, plus));
      if (index < 0) {
        throw value.error("only " + String.join(", ", MODIFIERS) + " can come before a '+'");
      }
      modifiers |= 1 << index;
      rest = rest.substring(plus + 1);
    }
    Integer named = NAMED.get(rest);
    if (named != null) {
      return new Key(rest.equals("Space") ? " " : rest, named, modifiers);
    }
    if (!rest.matches("\\P{C}")) {
      throw value.error(
          "'key' is one character, or one of " + String.join(", ", new TreeSet<>(NAMED.keySet())));
    }
    int code = rest.matches("[A-Za-z0-9]") ? Character.toUpperCase(rest.charAt(0)) : 0;
    return new Key(rest, code, modifiers);
  }

  /** What it types. It may be nothing. */
  public String text() {
    if ((modifiers & ~SHIFT) != 0) {
      return "";
    }
    if (NAMED.containsKey(name)) {
      return name.equals(ENTER.name) ? "\r" : "";
    }
    return modifiers == SHIFT ? name.toUpperCase(Locale.ROOT) : name;
  }

  /** For the log, in which a password must not be spelt out key by key. */
  String onRecord() {
    StringBuilder written = new StringBuilder();
    for (int i = 0; i < MODIFIERS.size(); i++) {
      if ((modifiers & (1 << i)) != 0) {
        written.append(MODIFIERS.get(i)).append('+');
      }
    }
    return NAMED.containsKey(name) || text().isEmpty() ? written + name : "a character";
  }
}
