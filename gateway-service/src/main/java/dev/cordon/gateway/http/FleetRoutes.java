package dev.cordon.gateway.http;

import dev.cordon.gateway.fleet.Fleet;
import dev.cordon.gateway.fleet.FleetNode;
import dev.cordon.gateway.fleet.FleetTopic;
import dev.cordon.gateway.schedule.Load;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Spelling;
import dev.cordon.platform.http.Page;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.log.Runs;
import dev.cordon.schemas.avro.Heartbeat;
import dev.cordon.schemas.avro.NodeMode;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Lists the nodes, and takes them in and out of service. */
@RestController
@RequestMapping("/v1/nodes")
public class FleetRoutes {
  private final Runs runs;
  private final Fleet fleet;
  private final FleetTopic topic;

  /**
   * A node as the API gives it.
   *
   * @param used the slots in use
   * @param runs the runs whose files are on the node and nowhere else
   */
  record NodeView(
      String name,
      String state,
      FleetNode.Health health,
      int capacity,
      int used,
      List<String> runs,
      List<String> runtimes,
      Map<String, String> unavailable,
      Optional<Instant> heardAt) {}

  FleetRoutes(Runs runs, Fleet fleet, FleetTopic topic) {
    this.runs = runs;
    this.fleet = fleet;
    this.topic = topic;
  }

  @GetMapping
  Page<NodeView> list() {
    return new Page<>(names().stream().map(this::view).toList(), Optional.empty());
  }

  @PostMapping("/{node}/drain")
  NodeView drain(@PathVariable String node, Caller caller)
      throws IOException, InterruptedException {
    return order(node, NodeMode.draining, caller);
  }

  @PostMapping("/{node}/resume")
  NodeView resume(@PathVariable String node, Caller caller)
      throws IOException, InterruptedException {
    return order(node, NodeMode.active, caller);
  }

  @PostMapping("/{node}/evict")
  NodeView evict(@PathVariable String node, Caller caller)
      throws IOException, InterruptedException {
    return order(node, NodeMode.evicted, caller);
  }

  private NodeView order(String node, NodeMode mode, Caller caller)
      throws IOException, InterruptedException {
    List<String> names = names();
    if (!names.contains(node)) {
      throw Problem.notFound(
          "there is no node " + InputError.quote(node) + "; " + Spelling.advice(node, names));
    }
    topic.order(node, mode, caller.name());
    return view(node);
  }

  /** A node that has left the settings is listed for as long as it has runs. */
  private List<String> names() {
    return Stream.concat(
            fleet.nodes().stream().map(FleetNode::name),
            runs.open().stream().flatMap(run -> run.node().filter(run::isOn).stream()))
        .distinct()
        .sorted()
        .toList();
  }

  private NodeView view(String name) {
    FleetNode node = fleet.node(name);
    List<Run> open = List.copyOf(runs.open());
    List<String> held =
        open.stream()
            .filter(run -> Load.isHeld(run, name))
            .map(run -> run.id().value())
            .sorted()
            .toList();
    return new NodeView(
        name,
        node.mode() == NodeMode.draining && held.isEmpty() ? "drained" : node.mode().name(),
        node.health(),
        node.capacity(),
        open.stream().mapToInt(run -> Load.slots(run, name)).sum(),
        held,
        node.runtimes(),
        node.status().getHeartbeat().map(Heartbeat::getUnavailable).orElse(Map.of()),
        node.heardAt());
  }
}
