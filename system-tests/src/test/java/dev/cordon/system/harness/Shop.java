package dev.cordon.system.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A repository with a dev server, for a browser to look at. */
public final class Shop {
  public static final String URL = "http://localhost:3000/";
  public static final String COMMAND = "node shop.cjs";
  public static final Map<String, Object> SERVICE =
      Map.of("name", "shop", "command", COMMAND, "port", 3000);

  private Shop() {}

  public static Repo in(Path folder) throws IOException {
    return Repo.withGreeting(folder)
        .commit(
            "shop.cjs",
            Files.readString(
                Checkout.ROOT.resolve("system-tests/src/test/resources/browser/shop.cjs")));
  }
}
