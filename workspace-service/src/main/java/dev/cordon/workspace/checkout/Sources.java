package dev.cordon.workspace.checkout;

import dev.cordon.platform.git.lfs.LfsTransfers;
import dev.cordon.platform.git.remote.Origins;
import dev.cordon.platform.git.remote.Transports;
import dev.cordon.workspace.history.Histories;
import dev.cordon.workspace.history.OwnFiles;
import java.nio.file.Path;

/** The ways in which a node gets at repositories. */
public record Sources(
    Histories histories, LfsTransfers lfs, Transports transports, OwnFiles ownFiles) {
  /** Sources that keep what they fetch under {@code mirrors}. */
  public static Sources of(Path mirrors, Transports transports, OwnFiles ownFiles) {
    Origins origins = new Origins(mirrors, transports);
    return new Sources(
        new Histories(origins, ownFiles),
        new LfsTransfers(origins, transports),
        transports,
        ownFiles);
  }
}
