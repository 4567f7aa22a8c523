package dev.cordon.executor;

import dev.cordon.executor.agent.Agents;
import dev.cordon.executor.command.Executions;
import dev.cordon.executor.command.OutputTopic;
import dev.cordon.executor.egress.Egresses;
import dev.cordon.executor.gate.Verdicts;
import dev.cordon.executor.http.ProcessControl;
import dev.cordon.executor.http.SandboxRoutes;
import dev.cordon.executor.http.Sandboxes;
import dev.cordon.executor.http.TreeRoutes;
import dev.cordon.executor.node.Evictions;
import dev.cordon.executor.node.ExecutorDuty;
import dev.cordon.executor.node.Room;
import dev.cordon.executor.node.Runtimes;
import dev.cordon.executor.node.Sessions;
import dev.cordon.executor.node.SpaceWatch;
import dev.cordon.executor.preview.PreviewSandboxes;
import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.disk.Space;
import dev.cordon.platform.duty.Duties;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.report.Heartbeats;
import dev.cordon.platform.report.NodeTopic;
import dev.cordon.platform.service.Settings;
import java.io.IOException;
import java.time.InstantSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** The executor service's parts, and the order in which they start and stop. */
@Configuration(proxyBeanMethods = false)
@Import({ExecutorPreviews.class, SandboxRoutes.class, TreeRoutes.class, ProcessControl.class})
public class ExecutorService {
  @Bean
  Runtimes runtimes(Settings settings) {
    return new Runtimes(Runtimes.known(settings.home()));
  }

  @Bean
  Sessions sessions(
      Runs runs,
      Runtimes runtimes,
      Settings settings,
      Egresses egresses,
      Agents agents,
      Room room) {
    return new Sessions(runs, runtimes, settings.nodeDisk(), egresses, agents, room);
  }

  /** Most of an agent's time goes in waiting for its model, so a core serves several. */
  @Bean
  Room room(Environment environment, Settings settings) {
    int usual =
        settings.isStandalone() ? 256 : Math.max(8, 4 * Runtime.getRuntime().availableProcessors());
    String given = environment.getProperty("cordon.capacity", String.valueOf(usual)).strip();
    if (!given.matches("[1-9][0-9]{0,3}")) {
      throw new IllegalArgumentException("cordon.capacity must be a number from 1 to 9999");
    }
    return new Room(Integer.parseInt(given));
  }

  @Bean
  Worker evictions(Settings settings, Runs runs, Sessions sessions, PreviewSandboxes previews) {
    return new Evictions(settings.node(), settings.nodeDisk(), runs, sessions, previews::evict);
  }

  @Bean
  Agents agents(
      Settings settings, Runs runs, Executions executions, Verdicts verdicts, Egresses egresses) {
    return new Agents(settings.home(), runs, executions, verdicts, egresses);
  }

  @Bean
  Egresses egresses(
      Settings settings,
      Verdicts verdicts,
      OutputTopic output,
      Proposals proposals,
      InstantSource clock) {
    return new Egresses(
        settings.home(),
        settings.nodeDisk(),
        verdicts,
        output::send,
        proposals.asNode(settings.node()),
        clock);
  }

  @Bean
  Worker heartbeats(
      Bus bus,
      Codec codec,
      Runtimes runtimes,
      Room room,
      Space space,
      Settings settings,
      InstantSource clock) {
    return new Heartbeats(
        new NodeTopic(bus, codec, settings.node()),
        () -> runtimes.heartbeat(clock.instant(), space.isLow() ? 0 : room.capacity()));
  }

  @Bean
  Worker spaceWatch(Space space, Executions executions) {
    return new SpaceWatch(space, executions::killAll);
  }

  @Bean
  Sandboxes sandboxes(Runs runs, Sessions sessions) {
    return new Sandboxes(runs, sessions);
  }

  @Bean
  Verdicts verdicts(Runs runs, Proposals proposals, Settings settings) {
    return new Verdicts(runs, proposals.asNode(settings.node()));
  }

  @Bean
  OutputTopic outputTopic(Bus bus, Codec codec, Settings settings, Runs runs, InstantSource clock) {
    return new OutputTopic(new NodeTopic(bus, codec, settings.node()), runs, clock);
  }

  @Bean
  Executions executions(
      Settings settings, OutputTopic output, Verdicts verdicts, Egresses egresses) {
    return new Executions(settings.nodeDisk(), output, verdicts, egresses);
  }

  @Bean
  Worker executorDuty(
      Duties duties, Sessions sessions, Executions executions, Agents agents, Settings settings) {
    Worker reconciler =
        duties.ofNode("executor", settings.node(), new ExecutorDuty(sessions, executions, agents));
    return new Worker() {
      @Override
      public void start() throws IOException, InterruptedException {
        reconciler.start();
      }

      @Override
      public void close() {
        sessions.drain(executions); // First, so that the commands' ends are still reported.
        reconciler.close();
      }
    };
  }
}
