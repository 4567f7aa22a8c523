package dev.cordon.policy.shell;

import java.util.ArrayList;
import java.util.List;

/** Gathers a word's parts, and joins neighbouring characters that are quoted alike. */
final class Parts {
  private final List<Word.Part> parts = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();
  private boolean open;
  private boolean quoted;

  void add(char c, boolean isQuoted) {
    add(String.valueOf(c), isQuoted);
  }

  void add(String characters, boolean isQuoted) {
    if (quoted != isQuoted) {
      close();
    }
    open = true;
    quoted = isQuoted;
    text.append(characters);
  }

  void add(Word.Part part) {
    if (part instanceof Word.Text characters) {
      add(characters.text(), characters.quoted());
    } else {
      close();
      parts.add(part);
    }
  }

  Word word() {
    close();
    return new Word(List.copyOf(parts));
  }

  private void close() {
    if (open) {
      parts.add(new Word.Text(text.toString(), quoted));
      text.setLength(0);
      open = false;
    }
  }
}
