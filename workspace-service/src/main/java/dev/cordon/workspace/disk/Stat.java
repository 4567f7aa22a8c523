package dev.cordon.workspace.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * What the kernel says of a name, without following it.
 *
 * @param changed when the inode last changed, in nanoseconds. Unlike {@code modified}, no program
 *     can set it.
 */
public record Stat(
    int mode,
    long size,
    long inode,
    long changed,
    long modified,
    long device,
    int user,
    int group) {
  private static final int TYPE = 0170000;

  public static Stat of(Path path) throws IOException {
    Map<String, Object> all =
        Files.readAttributes(
            path, "unix:mode,size,ino,ctime,lastModifiedTime,dev,uid,gid", NOFOLLOW_LINKS);
    return new Stat(
        (int) number(all, "mode"),
        number(all, "size"),
        number(all, "ino"),
        nanos(all, "ctime"),
        nanos(all, "lastModifiedTime"),
        number(all, "dev"),
        (int) number(all, "uid"),
        (int) number(all, "gid"));
  }

  public boolean isFolder() {
    return (mode & TYPE) == 0040000;
  }

  public boolean isFile() {
    return (mode & TYPE) == 0100000;
  }

  public boolean isLink() {
    return (mode & TYPE) == 0120000;
  }

  public boolean isExecutable() {
    return (mode & 0100) != 0;
  }

  /** Gives the owner permissions that are missing, and says whether any were. */
  boolean grant(Path path, int permissions) throws IOException {
    if ((mode & permissions) == permissions) {
      return false;
    }
    Files.setAttribute(path, "unix:mode", (mode & ~TYPE) | permissions);
    return true;
  }

  void restore(Path path) throws IOException {
    Files.setAttribute(path, "unix:mode", mode & ~TYPE);
  }

  private static long number(Map<String, Object> all, String name) {
    return ((Number) requireNonNull(all.get(name))).longValue();
  }

  private static long nanos(Map<String, Object> all, String name) {
    return ((FileTime) requireNonNull(all.get(name))).to(TimeUnit.NANOSECONDS);
  }
}
