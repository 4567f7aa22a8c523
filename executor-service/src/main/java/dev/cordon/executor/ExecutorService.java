package dev.cordon.executor;

import dev.cordon.executor.command.Executions;
import dev.cordon.executor.command.OutputTopic;
import dev.cordon.executor.http.SandboxRoutes;
import dev.cordon.executor.node.ExecutorDuty;
import dev.cordon.executor.node.Heartbeats;
import dev.cordon.executor.node.Runtimes;
import dev.cordon.executor.node.Sessions;
import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.duty.Duties;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.service.Settings;
import java.io.IOException;
import java.time.InstantSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The executor service's parts, and the order in which they start and stop. */
@Configuration(proxyBeanMethods = false)
@Import(SandboxRoutes.class)
public class ExecutorService {
  @Bean
  Runtimes runtimes(Settings settings) {
    return new Runtimes(Runtimes.known(settings.home()));
  }

  @Bean
  Sessions sessions(Runs runs, Runtimes runtimes, Settings settings) {
    return new Sessions(runs, runtimes, settings.nodeDisk());
  }

  @Bean
  Worker heartbeats(
      Bus bus, Codec codec, Runtimes runtimes, Settings settings, InstantSource clock) {
    return new Heartbeats(bus, codec, settings.node(), runtimes, clock);
  }

  @Bean
  Worker executorDuty(
      Duties duties,
      Sessions sessions,
      Bus bus,
      Codec codec,
      Settings settings,
      InstantSource clock) {
    ExecutorDuty duty =
        new ExecutorDuty(
            sessions, new Executions(settings.nodeDisk(), new OutputTopic(bus, codec, clock)));
    Worker reconciler = duties.ofNode("executor", settings.node(), duty);
    return new Worker() {
      @Override
      public void start() throws IOException, InterruptedException {
        reconciler.start();
      }

      @Override
      public void close() {
        sessions.drain(); // First, so that the commands' ends are still reported.
        reconciler.close();
      }
    };
  }
}
