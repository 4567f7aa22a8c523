package dev.cordon.system.operation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.system.harness.Api;
import java.util.List;

/** What {@code /metrics} said once. */
record Scrape(String text) {
  static Scrape of(Api api) {
    return new Scrape(api.get("/metrics").expect(200).text());
  }

  /** The value of the one series with this name and these labels, as the text spells them. */
  double of(String series) {
    List<String> lines = text.lines().filter(line -> line.startsWith(series + " ")).toList();
    assertThat(lines).as("%s in%n%s", series, text).hasSize(1);
    return Double.parseDouble(lines.get(0).substring(series.length() + 1));
  }
}
