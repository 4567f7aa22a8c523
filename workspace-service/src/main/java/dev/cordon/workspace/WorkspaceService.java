package dev.cordon.workspace;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.duty.Duties;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.git.remote.Transports;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.service.Settings;
import dev.cordon.workspace.duty.Sweeper;
import dev.cordon.workspace.duty.WorkspaceDuty;
import dev.cordon.workspace.runs.Workspaces;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Wires the workspace service. */
@Configuration(proxyBeanMethods = false)
public class WorkspaceService {
  @Bean
  WorkspaceDuty workspaceDuty(Settings settings, Blobs blobs, Runs runs) {
    Workspaces workspaces =
        new Workspaces(
            settings.home(), settings.nodeDisk(), blobs, Transports.forReading(settings.home()));
    return new WorkspaceDuty(settings.node(), workspaces, runs::findOpen);
  }

  @Bean
  Worker workspaceWork(Duties duties, Settings settings, WorkspaceDuty duty) {
    return duties.ofNode("workspace", settings.node(), duty);
  }

  @Bean
  Worker workspaceSweeper(WorkspaceDuty duty) {
    return new Sweeper(duty);
  }
}
