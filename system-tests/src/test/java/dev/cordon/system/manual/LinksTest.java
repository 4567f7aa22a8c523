package dev.cordon.system.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class LinksTest {
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#\\s]*)#?([^)\\s]*)\\)");

  @Test
  void everyLinkLeadsToAFileAndAHeadingThatExist() throws IOException {
    List<String> broken = new ArrayList<>();
    int links = 0;
    for (Page page : Page.all()) {
      for (MatchResult link : LINK.matcher(page.text()).results().toList()) {
        links++;
        Path target =
            link.group(1).isEmpty() ? page.file() : page.file().resolveSibling(link.group(1));
        if (!Files.exists(target)
            || (!link.group(2).isEmpty() && !new Page(target).anchors().contains(link.group(2)))) {
          broken.add(page + ": " + link.group());
        }
      }
    }
    assertThat(links).isGreaterThan(Page.all().size());
    assertThat(broken).isEmpty();
  }

  @Test
  void theReadmeLeadsToEveryPage() throws IOException {
    String readme = Page.README.text();

    assertThat(Page.all())
        .filteredOn(page -> !readme.contains("](" + page + ")"))
        .containsExactly(Page.README);
  }
}
