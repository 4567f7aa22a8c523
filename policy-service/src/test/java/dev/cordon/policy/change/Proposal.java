package dev.cordon.policy.change;

import dev.cordon.policy.file.Policy;
import dev.cordon.policy.file.PolicyReader;
import dev.cordon.schemas.avro.ChangeAssessed;
import dev.cordon.schemas.avro.ChangeCaptured;
import dev.cordon.schemas.avro.ChangeRecorded;
import dev.cordon.schemas.avro.ChangedPath;
import dev.cordon.schemas.avro.FinishRequested;
import dev.cordon.schemas.avro.PathChange;
import dev.cordon.schemas.avro.Task;
import dev.cordon.schemas.run.Story;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A change to be assessed. Unless a test says otherwise, its one check passes. */
final class Proposal {
  static final String REPO = "https://git.example.com/acme/shop.git";

  final Task.Builder task =
      Task.newBuilder().setAgent("external").setRepo(REPO).setChecks(List.of("npm test"));
  final ChangeCaptured.Builder capture = ChangeCaptured.newBuilder();
  final ChangeRecorded.Builder change = ChangeRecorded.newBuilder();
  final List<String> paths = new ArrayList<>();
  Consumer<Story> work = story -> {};
  Consumer<Story> checks = story -> task.getChecks().forEach(check -> story.stepExits(0));
  private final List<ChangedPath> listed = new ArrayList<>();

  static Proposal editing(String... edited) {
    Proposal proposal = new Proposal();
    List.of(edited).forEach(path -> proposal.and(PathChange.modified, path, null));
    return proposal;
  }

  Proposal and(PathChange how, String path, @Nullable String from) {
    paths.add(path);
    if (from != null) {
      paths.add(from);
    }
    listed.add(
        ChangedPath.newBuilder()
            .setPath(path)
            .setFrom(from)
            .setChange(how)
            .setAdded(1)
            .setRemoved(0)
            .setBinary(false)
            .build());
    return this;
  }

  ChangeAssessed under(String text) {
    Policy policy = PolicyReader.read("p", text);
    Story story = new Story(task).admitted().prepared();
    work.accept(story);
    checks.accept(story.then(new FinishRequested(), "admin"));
    story.recorded(capture, change.setFiles(paths.size()).setPaths(listed));
    return Assessor.assess(policy.changes(), policy.egress(), story.run(), paths, List.of());
  }
}
