package dev.cordon.executor.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cordon.executor.layout.Account;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/**
 * The bubblewrap suite in a JVM that is not root's. That takes the other way into a sandbox, by a
 * user namespace, and has no cgroups, so it tests the limits that stand in for them.
 */
class OrdinaryUserIT {
  private static final Pattern NEEDED =
      Pattern.compile(
          "classes$|cordon-(schemas|platform|executor)|junit|assertj|awaitility|hamcrest|opentest4j|apiguardian|byte-buddy");

  @Test
  void theSuitePassesForAUserWhoIsNotRoot(@TempDir Path folder) throws IOException {
    List<String> classPath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(":", 0)) {
      if (NEEDED.matcher(entry).find()) {
        Path copy = folder.resolve(classPath.size() + "-" + Path.of(entry).getFileName());
        Programs.run(new ProcessBuilder("cp", "-r", entry, copy.toString()));
        classPath.add(copy.toString());
      }
    }
    Files.copy(Programs.specimen(), folder.resolve("specimen"));
    Programs.run(new ProcessBuilder("chmod", "-R", "a+rX", folder.toString()));

    ProcessBuilder jvm = new ProcessBuilder().directory(folder.toFile());
    if (Account.serverIsRoot()) {
      jvm.command().addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
    }
    jvm.command()
        .addAll(
            List.of(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-D" + Programs.PREBUILT + "=" + folder,
                "-cp",
                String.join(":", classPath),
                OrdinaryUserIT.class.getName(),
                BubblewrapIT.class.getName()));
    assertThat(Programs.run(jvm)).containsPattern("[1-9]\\d+ passed, 0 failed");
  }

  /** Runs the named test class. */
  public static void main(String[] words) {
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClass(words[0]))
                .build(),
            listener);
    TestExecutionSummary summary = listener.getSummary();
    summary.printFailuresTo(new PrintWriter(System.out, true, UTF_8), 8);
    System.out.println(
        summary.getTestsSucceededCount()
            + " passed, "
            + summary.getTotalFailureCount()
            + " failed");
  }
}
