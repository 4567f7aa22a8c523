package dev.cordon.platform.blob;

import dev.cordon.schemas.avro.BlobRef;
import java.io.IOException;

/** A blob's bytes are not the ones that its reference names. */
public final class DamagedBlob extends IOException {
  DamagedBlob(BlobRef blob) {
    super("blob " + blob.getDigest() + " is damaged: its bytes do not match");
  }
}
