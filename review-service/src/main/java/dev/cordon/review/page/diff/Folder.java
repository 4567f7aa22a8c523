package dev.cordon.review.page.diff;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A folder of the file tree. One that holds nothing but another is joined with it, as "src/main".
 */
public record Folder(
    String name, String path, List<Folder> folders, List<PatchFile> files, int count) {
  /** Below this depth, the rest of a folder's path is one name. */
  private static final int DEEPEST = 12;

  public static Folder of(List<PatchFile> files) {
    return of("", "", files, 0);
  }

  private static Folder of(String name, String path, List<PatchFile> all, int depth) {
    List<PatchFile> files = new ArrayList<>();
    Map<String, List<PatchFile>> below = new TreeMap<>();
    for (PatchFile file : all) {
      int slash =
          depth < DEEPEST ? file.path().indexOf('/', path.length()) : file.path().lastIndexOf('/');
      if (slash < path.length()) {
        files.add(file);
      } else {
        below
            .computeIfAbsent(
                file.path().substring(path.length(), slash), unused -> new ArrayList<>())
            .add(file);
      }
    }
    List<Folder> folders =
        below.entrySet().stream()
            .map(each -> of(each.getKey(), path + each.getKey() + "/", each.getValue(), depth + 1))
            .toList();
    if (depth > 0 && files.isEmpty() && folders.size() == 1) {
      Folder only = folders.get(0);
      return new Folder(
          name + "/" + only.name(), only.path(), only.folders(), only.files(), all.size());
    }
    return new Folder(name, path, folders, files, all.size());
  }
}
