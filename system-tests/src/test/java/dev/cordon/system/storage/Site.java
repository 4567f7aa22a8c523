package dev.cordon.system.storage;

import dev.cordon.platform.blob.s3.Address;
import dev.cordon.platform.blob.s3.Bucket;
import dev.cordon.system.cluster.ObjectStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.util.FileSystemUtils;

/**
 * A prefix in S3, with a key for each kind of process that has the rights that the manual gives it.
 * They share one server for as long as the JVM runs, since a new one stores nothing for 15 s.
 */
public enum Site {
  STORES,
  SERVER;

  private static final String SECRET = UUID.randomUUID().toString();
  private static final ObjectStore STORE = start();

  public Map<String, String> settings(String key) {
    Map<String, String> settings = new HashMap<>(STORE.settings());
    settings.put("blobs", "s3://" + root());
    settings.put("s3.access-key", name() + key);
    settings.put("s3.secret-key", SECRET);
    return settings;
  }

  Bucket bucket(String key) throws IOException {
    return bucket(key, Map.of());
  }

  Bucket bucket(String key, Map<String, String> changes) throws IOException {
    Map<String, String> settings = settings(key);
    settings.putAll(changes);
    return new Bucket(Address.read(name -> Optional.ofNullable(settings.get(name))).orElseThrow());
  }

  private String root() {
    return ObjectStore.BUCKET + "/" + name() + "/";
  }

  private Object identity(String key, String read, String write) {
    return ObjectStore.identity(
        name() + key,
        SECRET,
        List.of("List:" + ObjectStore.BUCKET, "Read:" + root() + read, "Write:" + root() + write));
  }

  private static ObjectStore start() {
    List<Object> identities = new ArrayList<>();
    for (Site site : values()) {
      identities.add(site.identity("one", "blobs/*", "staging/one/*"));
      identities.add(site.identity("two", "blobs/*", "staging/two/*"));
      identities.add(site.identity("gateway", "*", "*"));
      identities.add(site.identity("evidence", "blobs/*", "*"));
    }
    try {
      Path folder = Files.createTempDirectory("cordon-s3");
      ObjectStore store = new ObjectStore(folder, identities);
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(
                  () -> {
                    store.close();
                    FileSystemUtils.deleteRecursively(folder.toFile());
                  }));
      return store.await();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
