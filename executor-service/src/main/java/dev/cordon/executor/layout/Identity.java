package dev.cordon.executor.layout;

import dev.cordon.schemas.run.SandboxPath;
import java.util.Map;

/** Who commands are, and the settings that keep them from waiting for a person. */
public final class Identity {
  public static final String HOME = SandboxPath.HOME.value();
  public static final String HOST = "sandbox";

  /** Set over whatever a node or an image gives. */
  public static final Map<String, String> VARIABLES =
      Map.ofEntries(
          Map.entry("HOME", HOME),
          Map.entry("USER", "sandbox"),
          Map.entry("LOGNAME", "sandbox"),
          Map.entry("SHELL", "/bin/bash"),
          Map.entry("TMPDIR", "/tmp"),
          Map.entry("LANG", "C.UTF-8"),
          Map.entry("TERM", "dumb"),
          Map.entry("PAGER", "cat"),
          Map.entry("GIT_PAGER", "cat"),
          Map.entry("EDITOR", "true"),
          Map.entry("VISUAL", "true"),
          Map.entry("GIT_EDITOR", "true"),
          Map.entry("GIT_TERMINAL_PROMPT", "0"),
          Map.entry("DEBIAN_FRONTEND", "noninteractive"),
          Map.entry("PIP_NO_INPUT", "1"),
          Map.entry("PYTHONUNBUFFERED", "1"));

  private Identity() {}

  /** Files of {@code /etc} that every runtime gets, by name. */
  static Map<String, String> files(Account account, String shell) {
    return Map.of(
        "passwd",
        "root:x:0:0:root:/root:/bin/bash\nsandbox:x:%s:%s:Sandbox:%s:%s\nnobody:x:65534:65534:nobody:/nonexistent:/bin/false\n"
            .formatted(account.user(), account.group(), HOME, shell),
        "group",
        "root:x:0:\nsandbox:x:%s:\nnogroup:x:65534:\n".formatted(account.group()),
        "hosts",
        "127.0.0.1 localhost " + HOST + "\n::1 ip6-localhost\n",
        "hostname",
        HOST + "\n",
        "resolv.conf",
        "",
        "gitconfig",
        "[user]\n\tname = Cordon agent\n\temail = agent@cordon.invalid\n");
  }
}
