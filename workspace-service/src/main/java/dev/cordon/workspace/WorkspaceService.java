package dev.cordon.workspace;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.disk.Space;
import dev.cordon.platform.duty.Duties;
import dev.cordon.platform.duty.Periodic;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.git.remote.Origins;
import dev.cordon.platform.git.remote.Transports;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.node.NodeDisk;
import dev.cordon.platform.report.Heartbeats;
import dev.cordon.platform.report.NodeTopic;
import dev.cordon.platform.retention.Hourly;
import dev.cordon.platform.retention.Retention;
import dev.cordon.platform.retention.SnapshotLife;
import dev.cordon.platform.service.Settings;
import dev.cordon.platform.service.Storage;
import dev.cordon.platform.snapshot.SnapshotStore;
import dev.cordon.schemas.avro.WorkspaceHeartbeat;
import dev.cordon.workspace.checkout.Sources;
import dev.cordon.workspace.duty.KeepingDuty;
import dev.cordon.workspace.duty.PreviewFolderDuty;
import dev.cordon.workspace.duty.Sweeper;
import dev.cordon.workspace.duty.WorkspaceDuty;
import dev.cordon.workspace.history.OwnFiles;
import dev.cordon.workspace.keep.Keeper;
import dev.cordon.workspace.outage.PowerCuts;
import dev.cordon.workspace.retention.Collector;
import dev.cordon.workspace.runs.PreviewFolders;
import dev.cordon.workspace.runs.Workspaces;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Wires the workspace service. */
@Configuration(proxyBeanMethods = false)
public class WorkspaceService {
  @Bean
  PowerCuts powerCuts(Settings settings, Runs runs) throws IOException {
    return new PowerCuts(settings.nodeDisk(), runs.open());
  }

  @Bean
  Worker powerCutWork(Duties duties, Settings settings, PowerCuts cuts) {
    return duties.ofNode("power-cuts", settings.node(), cuts);
  }

  /** A node can do nothing without its workspace service, so that has a heartbeat of its own. */
  @Bean
  Worker workspaceHeartbeat(Bus bus, Codec codec, Settings settings) {
    return new Heartbeats(new NodeTopic(bus, codec, settings.node()), WorkspaceHeartbeat::new);
  }

  @Bean
  WorkspaceDuty workspaceDuty(Settings settings, Blobs blobs, Runs runs, Space space) {
    Workspaces workspaces =
        new Workspaces(
            settings.home(), settings.nodeDisk(), blobs, Transports.forReading(settings.home()));
    return new WorkspaceDuty(settings.node(), workspaces, space, runs::findOpen);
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
  Worker keepingWork(
      Duties duties, Settings settings, Runs runs, WorkspaceDuty duty, SnapshotStore store) {
    Keeper keeper = new Keeper(settings.nodeDisk(), store, runs::findOpen);
    return duties.ofNode("keeping", settings.node(), new KeepingDuty(keeper, duty, runs::findOpen));
  }

  @Bean
  Collector storageCollector(Settings settings, Runs runs, SnapshotStore store) {
    Origins mirrors =
        new Origins(settings.nodeDisk().mirrors(), Transports.forReading(settings.home()));
    return new Collector(settings.node(), store, mirrors, new SnapshotLife(runs::open, runs::find));
  }

  @Bean
  SnapshotStore nodeSnapshots(Storage storage) throws IOException {
    return storage.snapshots();
  }

  @Bean
  Worker cacheSweeper(Collector collector, SnapshotStore store) {
    return store.isInBucket()
        ? new Periodic(
            "snapshot-cache",
            "drop the snapshots of runs that have left",
            Duration.ZERO,
            Duration.ofSeconds(2),
            collector::dropCopies)
        : () -> {};
  }

  @Bean
  Worker workspaceRetention(Collector collector, Settings settings, InstantSource clock) {
    return new Hourly(
        () -> collector.collect(Retention.read(settings.home()), clock.instant(), true));
  }
}
