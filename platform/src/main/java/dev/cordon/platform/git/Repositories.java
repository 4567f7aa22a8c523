package dev.cordon.platform.git;

import dev.cordon.platform.disk.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.Deflater;
import org.eclipse.jgit.internal.storage.file.ObjectDirectory;
import org.eclipse.jgit.internal.storage.file.PackInserter;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.storage.file.WindowCacheConfig;
import org.eclipse.jgit.util.FileUtils;
import org.eclipse.jgit.util.SystemReader;

/** The only way in which Cordon opens a repository, so that JGit is always set up first. */
public final class Repositories {
  /** Objects larger than this are streamed, never held in memory. */
  public static final int STREAMED_ABOVE = 8 << 20;

  private static final String CONFIG =
      """
      [core]
      \trepositoryformatversion = 0
      \tbare = true
      \tcompression = 1
      [gc]
      \tauto = 0
      \tautoPackLimit = 0
      """;

  static {
    SystemReader.setInstance(new IsolatedSystem(SystemReader.getInstance()));
    WindowCacheConfig cache = new WindowCacheConfig();
    cache.setStreamFileThreshold(STREAMED_ABOVE);
    cache.setPackedGitLimit(32L << 20);
    cache.setExposeStatsViaJmx(false);
    cache.install();
  }

  private Repositories() {}

  /** Opens a bare repository of Cordon's own, making it if need be. */
  public static Repository bare(Path folder) throws IOException {
    // A power cut can leave either file empty.
    if (folder.resolve("HEAD").toFile().length() == 0
        || folder.resolve("config").toFile().length() == 0) {
      Disk.privateFolder(folder);
      Files.createDirectories(packFolder(folder));
      Files.createDirectories(folder.resolve("refs"));
      Files.writeString(folder.resolve("config"), CONFIG);
      Files.writeString(folder.resolve("HEAD"), "ref: refs/heads/main\n");
    }
    return builder().setGitDir(folder.toFile()).setBare().build();
  }

  /** Where the repository in {@code gitFolder} keeps its packs. */
  public static Path packFolder(Path gitFolder) {
    return gitFolder.resolve("objects/pack");
  }

  /** An inserter that writes all of its objects to one pack. */
  public static ObjectInserter packInserter(Repository repository) {
    PackInserter inserter = ((ObjectDirectory) repository.getObjectDatabase()).newPackInserter();
    inserter.setCompressionLevel(Deflater.BEST_SPEED);
    return inserter;
  }

  /** Removes a repository that only Cordon has written to. */
  public static void delete(Path folder) throws IOException {
    FileUtils.delete(folder.toFile(), FileUtils.RECURSIVE | FileUtils.SKIP_MISSING);
  }

  /** A builder for someone else's repository, which reads no variable and searches no parent. */
  public static FileRepositoryBuilder builder() {
    return new FileRepositoryBuilder();
  }
}
