package dev.cordon.workspace.history;

import static org.eclipse.jgit.lib.Constants.OBJ_TAG;

import dev.cordon.platform.git.Repositories;
import dev.cordon.platform.git.remote.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;

/** Gives a run the tags that lie in its history, which builds read through {@code git describe}. */
public final class Tags {
  private static final String FILE = "packed-refs";

  private Tags() {}

  static void bring(Origin origin, Path storeFolder) throws IOException {
    try (Repository store = Repositories.bare(storeFolder);
        ObjectReader history = store.newObjectReader();
        ObjectReader theirs = origin.objects().newObjectReader();
        ObjectInserter inserter = Repositories.packInserter(store)) {
      List<Ref> tags = new ArrayList<>();
      for (Ref ref : new TreeMap<>(origin.refs()).values()) {
        if (ref.getName().startsWith(Constants.R_TAGS)
            && Repository.isValidRefName(ref.getName())) {
          Ref tag = ref.isPeeled() ? ref : origin.objects().getRefDatabase().peel(ref);
          if (history.has(Objects.requireNonNullElse(tag.getPeeledObjectId(), tag.getObjectId()))) {
            tags.add(tag);
          }
        }
      }
      origin.fetch(tags.stream().filter(tag -> tag.getPeeledObjectId() != null).toList());
      StringBuilder lines = new StringBuilder();
      for (Ref tag : tags) {
        ObjectId id = tag.getObjectId();
        while (tag.getPeeledObjectId() != null && !id.equals(tag.getPeeledObjectId())) {
          byte[] annotation = theirs.open(id, OBJ_TAG).getCachedBytes();
          inserter.insert(OBJ_TAG, annotation);
          id = ObjectId.fromString(annotation, "object ".length());
        }
        lines.append(tag.getObjectId().name()).append(' ').append(tag.getName()).append('\n');
      }
      inserter.flush();
      Files.writeString(storeFolder.resolve(FILE), lines);
    }
  }

  /** The tags that were brought into a run's repository, as the lines of a packed-refs file. */
  public static String of(Path storeFolder) throws IOException {
    Path file = storeFolder.resolve(FILE);
    return Files.exists(file) ? Files.readString(file) : "";
  }
}
