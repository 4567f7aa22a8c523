package dev.cordon.executor;

import dev.cordon.executor.gate.Verdicts;
import dev.cordon.executor.http.BrowserControl;
import dev.cordon.executor.http.PreviewTunnels;
import dev.cordon.executor.node.Room;
import dev.cordon.executor.node.Runtimes;
import dev.cordon.executor.preview.PreviewSandboxes;
import dev.cordon.platform.duty.Duties;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.service.Settings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The executor's parts for previews and the browser. */
@Configuration(proxyBeanMethods = false)
@Import({PreviewTunnels.class, BrowserControl.class})
class ExecutorPreviews {
  @Bean
  PreviewSandboxes previewSandboxes(
      Runs runs, Runtimes runtimes, Settings settings, Verdicts verdicts, Room room) {
    return new PreviewSandboxes(runs, runtimes, settings.nodeDisk(), verdicts, room);
  }

  @Bean
  Worker previewSandboxWork(Duties duties, Settings settings, PreviewSandboxes sandboxes) {
    return duties.ofNode("preview-sandboxes", settings.node(), sandboxes);
  }
}
