package dev.cordon.platform.git.remote;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.jgit.transport.sshd.SshdSessionFactory;
import org.eclipse.jgit.transport.sshd.SshdSessionFactoryBuilder;

/**
 * SSH with one key and one file of host keys. No agent is asked, nothing in {@code ~/.ssh} is read,
 * and with nobody to ask, an unknown host is refused.
 */
final class Ssh {
  private static final File NOWHERE = new File("/dev/null");

  private Ssh() {}

  /** A factory holds no thread or socket of its own; each of its sessions must be closed. */
  static SshdSessionFactory sessions(Access access) {
    Path key = access.keyFile().orElseThrow();
    Path hosts = access.knownHostsFile().orElseThrow();
    List.of(key, hosts).forEach(Access::read);
    return new SshdSessionFactoryBuilder()
        .setHomeDirectory(NOWHERE)
        .setSshDirectory(NOWHERE)
        .setConfigStoreFactory((home, config, user) -> null)
        .setConnectorFactory(null)
        .setPreferredAuthentications("publickey")
        .setDefaultIdentities(folder -> List.of(key))
        .setDefaultKnownHostsFiles(folder -> List.of(hosts))
        .build(null);
  }
}
