package dev.cordon.platform.blob;

import dev.cordon.platform.value.Digest;
import java.io.IOException;

/**
 * The only part of the bucket that nodes write. Nothing in it counts until the gateway takes it.
 */
public final class Staging {
  /** Holds a folder for each node. */
  public static final String ROOT = "staging/";

  /** What a node has named is missing, false or too large. Asking again would not help. */
  public static final class Refused extends IOException {
    public Refused(String why) {
      super(why);
    }
  }

  private Staging() {}

  public static String of(String node) {
    return ROOT + node + "/v1/";
  }

  static String keyOf(String node, Digest digest) {
    return of(node) + "sha256/" + digest.hex();
  }
}
