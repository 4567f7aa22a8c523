package dev.cordon.platform.released;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.platform.document.Document;
import dev.cordon.platform.output.TraceDigest;
import dev.cordon.platform.task.TaskDigest;
import dev.cordon.platform.task.TaskReader;
import dev.cordon.platform.value.Digest;
import dev.cordon.schemas.avro.Program;
import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.Trace;
import dev.cordon.schemas.run.Events;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What stored runs rest on, and what a change that keeps the schemas compatible could break. */
class PromisedFormsTest {
  private static final Pattern CAUSE = Pattern.compile("new (?:Run)?Failure\\(\\s*\"(\\w+)\"");

  /**
   * An id goes by the names of its event's fields, so a new field can change it. The fold would
   * then refuse what nodes reported before.
   */
  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "7.9, WorkspaceReady ChangeCaptured CaptureAbandoned RunFailed WorkspaceRemoved TemplateChosen TemplateSettled",
    "sandbox, SandboxStarting SandboxStarted SandboxRemoved TrafficRecorded",
    "command, CommandRequested CommandStarted CommandEnded RemnantsEnded ServiceReady",
    "action, ActionRequested ActionDropped",
    "number, SnapshotTaken WorkspaceRestored CloneAdopted CloneRefused ToolCalled ModelAnswered",
    "preview, PreviewCheckedOut PreviewStarted PreviewClosed PreviewStopped PreviewRemoved",
    "session, AgentStarted ConversationOpened AgentEnded"
  })
  void aNodesEventKeepsItsId(String cause, String kinds) {
    Schema bodies = RunEvent.getClassSchema().getField("body").schema();
    for (String kind : kinds.split(" ", -1)) {
      Schema schema =
          bodies.getTypes().get(bodies.getIndexNamed("dev.cordon.schemas.avro." + kind));
      SpecificRecord body = (SpecificRecord) SpecificData.get().newRecord(null, schema);
      Schema.Field field = schema.getField(cause);
      Object value =
          field == null ? cause : field.schema().getType() == Schema.Type.INT ? (Object) 5 : "x";
      if (field != null) {
        body.put(field.pos(), value);
      }
      RunEvent event = new RunEvent("r", kind + "/" + value, Instant.EPOCH, 7, 9, "node:n", body);

      assertThat(Events.hasItsOwnId(event)).as(kind).isTrue();
    }
  }

  /**
   * The digest is over a trace as this build reads it. So a field that is added to {@code Trace} or
   * {@code Program} must stay out of the line while it has its default, or older runs show gaps.
   */
  @Test
  void aTraceKeepsItsDigest() {
    Program program =
        Program.newBuilder()
            .setPid(2)
            .setParent(1)
            .setPath("ls")
            .setFile("/bin/ls")
            .setCwd("/")
            .setArguments(List.of("ls", "é\n"))
            .setTruncated(false)
            .build();
    TraceDigest digest = new TraceDigest();

    digest.add(
        Trace.newBuilder().setCommand("c").setSequence(0).setPrograms(List.of(program)).build());

    assertThat(digest.finish())
        .isEqualTo(
            Digest.of(
                """
                {"command":"c","sequence":0,"programs":[{"pid":2,"parent":1,"path":"ls",\
                "file":"/bin/ls","cwd":"/","arguments":["ls","é\\n"],"truncated":false}],"reads":[]}
                """));
  }

  /** Otherwise a task that is sent again after an upgrade would be refused as another. */
  @Test
  void aTaskKeepsItsDigest() {
    String task = "{id: t, services: [{name: db, command: pg, port: 5432}], commands: [make]}";

    assertThat(TaskDigest.of(TaskReader.read(Document.parse("task", task))))
        .isEqualTo(
            Digest.of(
                """
                cordon-task-1
                {"commands":["make"],"id":"t","services":[{"command":"pg","name":"db","port":"5432"}]}"""));
  }

  @Test
  void theManualNamesEachCauseOfFailure() throws IOException {
    Set<String> causes = new TreeSet<>();
    try (Stream<Path> modules = Files.list(Path.of(".."))) {
      for (Path module : modules.toList()) {
        CAUSE
            .matcher(textUnder(module.resolve("src/main/java"), ".java"))
            .results()
            .forEach(found -> causes.add(found.group(1)));
      }
    }
    String manual = textUnder(Path.of("../docs"), ".md");

    assertThat(causes).contains("unknown_ref");
    assertThat(causes).filteredOn(cause -> !manual.contains("`" + cause + "`")).isEmpty();
  }

  private static String textUnder(Path folder, String ending) throws IOException {
    StringBuilder text = new StringBuilder();
    if (Files.isDirectory(folder)) {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.filter(it -> it.toString().endsWith(ending)).toList()) {
          text.append(Files.readString(file, UTF_8));
        }
      }
    }
    return text.toString();
  }
}
