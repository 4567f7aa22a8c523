package dev.cordon.executor.bubblewrap;

import dev.cordon.executor.sandbox.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Explains why bubblewrap failed, from what it said and from the kernel's settings. */
final class Diagnosis {
  private static final Pattern REFUSED =
      Pattern.compile("namespace|uid map|RTM_NEWADDR|Operation not permitted");

  private Diagnosis() {}

  static Problem of(String said, Path sysctl) {
    String quoted = said.isEmpty() ? "" : " (" + said + ")";
    if (said.contains("execvp")) {
      return new Problem(
          "The guest program cannot run" + quoted + ".",
          "Put CORDON_HOME on a disk that is not mounted noexec.");
    }
    if (!REFUSED.matcher(said).find()) {
      return new Problem(
          "bubblewrap did not start the sandbox" + quoted + ".",
          "Check that `bwrap --unshare-all --ro-bind / / true` works for the server's user.");
    }
    if (is(sysctl.resolve("kernel/apparmor_restrict_unprivileged_userns"), "1")) {
      return new Problem(
          "AppArmor keeps bubblewrap from using user namespaces" + quoted + ".",
          "As root, put `abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }` in /etc/apparmor.d/bwrap, and run `apparmor_parser -r /etc/apparmor.d/bwrap`.");
    }
    if (is(sysctl.resolve("kernel/unprivileged_userns_clone"), "0")) {
      return new Problem(
          "This kernel gives user namespaces only to root" + quoted + ".",
          "Run `sudo sysctl kernel.unprivileged_userns_clone=1`.");
    }
    if (is(sysctl.resolve("user/max_user_namespaces"), "0")) {
      return new Problem(
          "User namespaces are turned off" + quoted + ".",
          "Run `sudo sysctl user.max_user_namespaces=15000`.");
    }
    return new Problem(
        "bubblewrap may not make namespaces here, as is usual inside a container" + quoted + ".",
        "Run the node on a host or in a privileged container, or choose the docker runtime.");
  }

  private static boolean is(Path setting, String value) {
    try {
      return Files.readString(setting).strip().equals(value);
    } catch (IOException e) {
      return false;
    }
  }
}
