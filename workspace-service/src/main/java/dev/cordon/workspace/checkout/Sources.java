package dev.cordon.workspace.checkout;

import dev.cordon.platform.git.lfs.LfsTransfers;
import dev.cordon.platform.git.remote.Origins;
import dev.cordon.platform.git.remote.Transports;
import dev.cordon.workspace.history.Histories;
import java.nio.file.Path;

/** The ways in which a node gets at repositories. */
public record Sources(Histories histories, LfsTransfers lfs, Transports transports) {
  /** Sources that keep what they fetch under {@code mirrors}. */
  public static Sources of(Path mirrors, Transports transports) {
    Origins origins = new Origins(mirrors, transports);
    return new Sources(new Histories(origins), new LfsTransfers(origins, transports), transports);
  }
}
