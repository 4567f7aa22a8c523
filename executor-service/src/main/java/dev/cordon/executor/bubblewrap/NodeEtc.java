package dev.cordon.executor.bubblewrap;

import dev.cordon.executor.layout.Layout;
import dev.cordon.executor.layout.Mount;
import dev.cordon.executor.layout.StateFolder;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;

/**
 * The sandbox's {@code /etc}: generated files, and those parts of the node's that hold no secret.
 */
final class NodeEtc {
  private static final Path ETC = Path.of("/etc");

  /** Small files that are copied, since a copy is cheaper than a mount. */
  private static final List<String> COPIED =
      List.of(
          "ld.so.cache",
          "ld.so.conf",
          "os-release",
          "debian_version",
          "protocols",
          "services",
          "mime.types",
          "magic",
          "shells",
          "inputrc",
          "locale.alias",
          "ssl/openssl.cnf",
          "ssl/cert.pem",
          "pki/tls/openssl.cnf",
          "pki/tls/cert.pem",
          "maven/m2.conf",
          "maven/logging/simplelogger.properties",
          "m2.conf");

  private static final List<String> FOLDERS =
      List.of(
          "alternatives",
          "ld.so.conf.d",
          "ssl/certs",
          "ca-certificates",
          "pki/ca-trust",
          "pki/tls/certs",
          "pki/java",
          "crypto-policies",
          "fonts",
          "terminfo",
          "perl",
          "php",
          "R",
          "mono",
          "chromium.d");

  private static final String LANGUAGE_FOLDERS = "{java,java-*,python3,python3.*}";

  private NodeEtc() {}

  static List<Mount> generate(StateFolder state) throws IOException {
    Path etc = state.etc();
    Layout.publicFile(etc.resolve("nsswitch.conf"), "passwd: files\ngroup: files\nhosts: files\n");
    Layout.publicFile(place(etc, "maven/settings.xml"), NodeView.EMPTY_MAVEN_SETTINGS);
    Files.createSymbolicLink(etc.resolve("mtab"), Path.of("/proc/self/mounts"));
    for (String name : COPIED) {
      if (Files.isRegularFile(ETC.resolve(name)) && Files.isReadable(ETC.resolve(name))) {
        Files.setPosixFilePermissions(
            Files.copy(ETC.resolve(name), place(etc, name)),
            PosixFilePermissions.fromString("rw-r--r--"));
      }
    }
    List<String> folders = new ArrayList<>(FOLDERS);
    try (DirectoryStream<Path> found = Files.newDirectoryStream(ETC, LANGUAGE_FOLDERS)) {
      found.forEach(folder -> folders.add(folder.getFileName().toString()));
    }
    List<Mount> mounts = new ArrayList<>(List.of(Mount.readOnly(etc, "/etc")));
    for (String name : folders) {
      if (Files.isDirectory(ETC.resolve(name))) {
        Layout.publicFolder(place(etc, name));
        mounts.add(Mount.inPlace(ETC.resolve(name)));
      }
    }
    return mounts;
  }

  /** Makes the folders above {@code name}. */
  private static Path place(Path etc, String name) throws IOException {
    for (int slash = name.indexOf('/'); slash > 0; slash = name.indexOf('/', slash + 1)) {
      Path folder = etc.resolve(name.substring(0, slash));
      if (!Files.isDirectory(folder)) {
        Layout.publicFolder(folder);
      }
    }
    return etc.resolve(name);
  }
}
