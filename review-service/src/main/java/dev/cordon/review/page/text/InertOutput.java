package dev.cordon.review.page.text;

import dev.cordon.platform.value.Invisible;
import gg.jte.TemplateOutput;
import gg.jte.html.OwaspHtmlTemplateOutput;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What every template writes to. Besides escaping markup, it writes out each invisible character of
 * each value, line feeds included, so that no template can forget to.
 */
public final class InertOutput extends OwaspHtmlTemplateOutput {
  private static final Set<String> TAKE_NO_MARKUP = Set.of("title", "option", "textarea");

  private boolean takesMarkup = true;

  public InertOutput(TemplateOutput output) {
    super(output);
  }

  @Override
  public void setContext(@Nullable String tag, @Nullable String attribute) {
    super.setContext(tag, attribute);
    takesMarkup = attribute == null && (tag == null || !TAKE_NO_MARKUP.contains(tag));
  }

  @Override
  public void writeUserContent(@Nullable String text) {
    if (text == null) {
      return;
    }
    int plain = 0;
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      int next = i + Character.charCount(c);
      if (Invisible.is(c)) {
        super.writeUserContent(text.substring(plain, i));
        writeContent(
            takesMarkup ? "<span class=\"unseen\">" + name(c) + "</span>" : "[" + name(c) + "]");
        plain = next;
      }
      i = next;
    }
    super.writeUserContent(text.substring(plain));
  }

  private static String name(int c) {
    return switch (c) {
      case '\n' -> "LF";
      case '\r' -> "CR";
      case 0x1b -> "ESC";
      default -> "U+%04X".formatted(c);
    };
  }
}
