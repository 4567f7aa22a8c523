package dev.cordon.platform.released;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.door.Principals;
import dev.cordon.platform.door.TopicPlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaFormatter;

/** The schema of each topic. On disk it is a folder with a {@code TOPIC.avsc} for each. */
record Release(Map<String, Schema> topics) {
  private static final String SUFFIX = ".avsc";

  /** For {@code scripts/release-schemas}: writes this build's into a new folder. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createDirectory(Path.of(arguments[0]));
    for (Map.Entry<String, Schema> topic : current().topics().entrySet()) {
      Files.writeString(
          folder.resolve(topic.getKey() + SUFFIX),
          SchemaFormatter.format("json/pretty", topic.getValue()) + "\n");
    }
  }

  static Release current() {
    Map<String, Schema> topics = new TreeMap<>();
    for (TopicPlan topic :
        TopicPlan.all(Principals.read(Document.parse("kafka", "nodes: [NAME]")), 1)) {
      topic.schema().ifPresent(schema -> topics.put(topic.name(), schema));
    }
    return new Release(topics);
  }

  static Release read(Path folder) throws IOException {
    Map<String, Schema> topics = new TreeMap<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        topics.put(
            file.getFileName().toString().replace(SUFFIX, ""),
            new Schema.Parser().parse(file.toFile()));
      }
    }
    return new Release(topics);
  }
}
