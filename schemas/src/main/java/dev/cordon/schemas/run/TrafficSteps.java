package dev.cordon.schemas.run;

import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.TrafficRecorded;

/** The transition that sums up a sandbox's traffic. */
final class TrafficSteps {
  private TrafficSteps() {}

  static void recorded(Run run, TrafficRecorded body, RunEvent event) {
    Refusal.unless(
        run.holdsSandbox && body.getSandbox() == run.sandboxes, "that sandbox is not the live one");
    Refusal.unless(
        run.traffic.stream().noneMatch(earlier -> earlier.getSandbox() == body.getSandbox()),
        "its traffic is recorded already");
    run.traffic = run.traffic.plus(body);
  }
}
