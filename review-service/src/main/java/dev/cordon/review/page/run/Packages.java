package dev.cordon.review.page.run;

import dev.cordon.platform.log.Outputs;
import dev.cordon.platform.output.Installs;
import dev.cordon.review.page.text.Paged;
import dev.cordon.review.page.text.Query;
import dev.cordon.schemas.avro.InstallRecord;
import dev.cordon.schemas.avro.LockfileChange;
import dev.cordon.schemas.avro.ScriptRun;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;

/** What a run installed. Packages that no lockfile named, or that carry scripts, come first. */
public record Packages(
    Paged<InstallRecord> fetched, List<ScriptRun> scripts, List<LockfileChange> lockfiles) {
  public static Packages of(Run run, Outputs outputs, Query query) throws IOException {
    List<Installs.Install> installs = Installs.of(run, outputs);
    List<InstallRecord> fetched =
        installs.stream()
            .flatMap(install -> install.packages().stream())
            .sorted(
                Comparator.comparing((InstallRecord it) -> it.getDownload().getLocked())
                    .thenComparing(it -> it.getDownload().getScripts().isEmpty()))
            .toList();
    return new Packages(
        Paged.of(fetched, query.page(), 100),
        installs.stream().flatMap(install -> install.scripts().stream()).toList(),
        installs.stream().flatMap(install -> install.lockfiles().stream()).toList());
  }

  public boolean isEmpty() {
    return fetched.total() == 0 && scripts.isEmpty() && lockfiles.isEmpty();
  }
}
