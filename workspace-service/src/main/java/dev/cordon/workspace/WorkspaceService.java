package dev.cordon.workspace;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.duty.Duties;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.git.remote.Origins;
import dev.cordon.platform.git.remote.Transports;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.platform.retention.Hourly;
import dev.cordon.platform.retention.Retention;
import dev.cordon.platform.service.Settings;
import dev.cordon.platform.snapshot.SnapshotStore;
import dev.cordon.workspace.checkout.Sources;
import dev.cordon.workspace.duty.KeepingDuty;
import dev.cordon.workspace.duty.PreviewFolderDuty;
import dev.cordon.workspace.duty.Sweeper;
import dev.cordon.workspace.duty.WorkspaceDuty;
import dev.cordon.workspace.history.OwnFiles;
import dev.cordon.workspace.http.StorageRoutes;
import dev.cordon.workspace.keep.Keeper;
import dev.cordon.workspace.retention.Collector;
import dev.cordon.workspace.runs.PreviewFolders;
import dev.cordon.workspace.runs.Workspaces;
import java.io.IOException;
import java.time.InstantSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Wires the workspace service. */
@Configuration(proxyBeanMethods = false)
@Import(StorageRoutes.class)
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
  Worker previewFolders(Duties duties, Settings settings, Blobs blobs, Runs runs) {
    NodeDisk disk = settings.nodeDisk();
    Sources sources =
        Sources.of(
            disk.mirrors(),
            Transports.forReading(settings.home()),
            new OwnFiles(settings.home(), disk.root()));
    PreviewFolders folders = new PreviewFolders(disk, blobs, sources.lfs());
    return duties.ofNode(
        "preview-folders", settings.node(), new PreviewFolderDuty(folders, runs::findOpen));
  }

  @Bean
  Worker workspaceSweeper(WorkspaceDuty duty) {
    return new Sweeper(duty);
  }

  @Bean
  Worker keepingWork(Duties duties, Settings settings, Runs runs, WorkspaceDuty duty)
      throws IOException {
    Keeper keeper =
        new Keeper(settings.nodeDisk(), new SnapshotStore(settings.home()), runs::findOpen);
    return duties.ofNode("keeping", settings.node(), new KeepingDuty(keeper, duty, runs::findOpen));
  }

  @Bean
  Collector storageCollector(Settings settings, Runs runs) throws IOException {
    Origins mirrors =
        new Origins(settings.nodeDisk().mirrors(), Transports.forReading(settings.home()));
    return new Collector(new SnapshotStore(settings.home()), mirrors, runs::open, runs::find);
  }

  @Bean
  Worker workspaceRetention(Collector collector, Settings settings, InstantSource clock) {
    return new Hourly(
        () -> collector.collect(Retention.read(settings.home()), clock.instant(), true));
  }
}
