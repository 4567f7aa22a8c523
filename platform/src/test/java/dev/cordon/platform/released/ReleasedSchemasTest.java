package dev.cordon.platform.released;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** This build's schemas against those of every release, in {@code schemas/released}. */
class ReleasedSchemasTest {
  private static final String SAMPLE =
      """
      {type: record, name: Event, fields: [
        {name: run, type: string},
        {name: at, type: {type: long, logicalType: timestamp-millis}},
        {name: note, type: [null, string], default: NULL},
        {name: body, type: [
          {type: record, name: Began, fields: [{name: tries, type: int, default: 1}]},
          {type: record, name: Ended, fields: [{name: how, type:
            {type: enum, name: How, symbols: [unknown, well], default: unknown}}]} ]}]}
      """;

  static List<Path> releases() throws IOException {
    try (Stream<Path> folders = Files.list(Path.of("../schemas/released"))) {
      return folders.sorted().toList();
    }
  }

  @Test
  void thisBuildBreaksNoRelease() throws IOException {
    assertThat(releases()).isNotEmpty();
    for (Path folder : releases()) {
      Release release = Release.read(folder);
      assertThat(release.topics()).as("%s", folder).containsKey("cordon.runs");
      assertThat(Breaks.between(release, Release.current())).as("against %s", folder).isEmpty();
    }
  }

  @Test
  void everyRecordAndEnumIsPartOfATopicsSchemaSoThatNoneEscapesTheCheck() throws IOException {
    String all = Release.current().topics().values().toString();
    try (Stream<Path> sources = Files.list(Path.of("../schemas/src/main/avro"))) {
      for (Path source : sources.toList()) {
        Files.readString(source)
            .lines()
            .filter(line -> line.matches("(record|enum) \\w+.*"))
            .map(line -> line.split("\\W+", 3))
            .forEach(
                words ->
                    assertThat(all.contains("\"%s\",\"name\":\"%s\"".formatted(words[0], words[1])))
                        .as("%s is in the schema of a topic in TopicPlan", words[1])
                        .isTrue());
      }
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a field with a default | default: 1}        | default: 1}, {name: more, type: int, default: 0}
          a kind at the end      | ]} ]               | ]}, {type: record, name: New, fields: []}]
          a symbol at the end    | well]              | well, badly]
          """)
  void allowed(String change, String was, String is) {
    assertThat(after(was, is)).isEmpty();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a kind's field with no default | default: 1} | default: 1}, {name: more, type: int} | this build cannot read
          a needed field gone       | {name: run, type: string},  | ''                | the release cannot read
          a field renamed           | name: tries                 | name: attempts    | Began.tries: it was removed
          a wider type              | type: int                   | type: long        | Began.tries: its type changed
          another unit              | millis                      | micros            | Event.at: its type changed
          another default           | default: 1                  | default: 2        | Began.tries: its default changed
          a field made optional     | run, type: string           | run, type: [null, string] | Event.run: its type changed
          a third type of a value   | [null, string]              | [null, string, int] | only a union of records
          a kind renamed            | name: Began                 | name: Begun       | kinds may only be appended
          a kind put first          | body, type: [               | body, type: [{type: record, name: New, fields: []}, | kinds may only be appended
          a symbol put between      | unknown, well               | unknown, badly, well | symbols may only be appended
          a symbol gone             | unknown, well               | unknown           | symbols may only be appended
          an enum with no default   | ], default: unknown         | ]                 | an enum keeps its default
          another record on a topic | name: Event                 | name: Other       | topic: its type changed
          """)
  void refused(String change, String was, String is, String complaint) {
    assertThat(after(was, is)).anySatisfy(found -> assertThat(found).contains(complaint));
  }

  @Test
  void aTopicsSchemaCannotBeDropped() {
    assertThat(Breaks.between(sample(SAMPLE), new Release(Map.of())))
        .containsExactly("topic: its schema was dropped");
  }

  private static Set<String> after(String was, String is) {
    assertThat(SAMPLE).containsOnlyOnce(was);
    return Breaks.between(sample(SAMPLE), sample(SAMPLE.replace(was, is)));
  }

  /** JSON with no quotes, in which {@code NULL} is the value and {@code null} the type. */
  private static Release sample(String bare) {
    String json = bare.replaceAll("[A-Za-z][\\w-]*", "\"$0\"").replace("\"NULL\"", "null");
    return new Release(Map.of("topic", new Schema.Parser().parse(json)));
  }
}
