package dev.cordon.gateway.browser;

import dev.cordon.gateway.link.NodeLink;
import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.SilenceLimit;
import dev.cordon.platform.json.Json;
import dev.cordon.schemas.avro.BlobRef;
import dev.cordon.schemas.run.Run;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.node.ObjectNode;

/**
 * Passes orders to a run's node, and stores the pictures that come back. The node is not trusted.
 */
public record BrowserLink(NodeLink nodes, Blobs blobs) {
  private static final Duration SILENCE = Duration.ofSeconds(45);
  private static final int MAX_PNG_BYTES = 8 << 20;
  private static final int MAX_ANSWER_BYTES = 12 << 20;
  private static final byte[] PNG = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};

  @SuppressWarnings("UnusedException") // Its message would quote the answer.
  ObjectNode send(Run run, String verb, byte[] order) throws IOException, InterruptedException {
    try (InputStream answer =
        new SilenceLimit(nodes.post(run, "browser/" + verb, order), SILENCE)) {
      if (Json.MAPPER.readTree(answer.readNBytes(MAX_ANSWER_BYTES)) instanceof ObjectNode page) {
        return page;
      }
      throw failed("the node's answer describes no page");
    } catch (JacksonException e) {
      throw failed("the node's answer is too large, or not JSON");
    }
  }

  /** Takes the picture out of an answer, and stores it. */
  @SuppressWarnings("UnusedException") // It says no more.
  BlobRef keep(ObjectNode page) throws IOException {
    byte[] png;
    try {
      png = Base64.getDecoder().decode(page.path("png").asString(""));
    } catch (IllegalArgumentException e) {
      throw failed("the picture is not base64");
    }
    page.remove("png");
    if (png.length > MAX_PNG_BYTES) {
      throw failed(
          "the picture is over the limit of 8 MiB; take a smaller viewport, or not the full page");
    }
    if (png.length < PNG.length || !Arrays.equals(png, 0, PNG.length, PNG, 0, PNG.length)) {
      throw failed("the picture is not a PNG");
    }
    return blobs.put(png);
  }

  private static Problem failed(String detail) {
    return new Problem(502, "browser_failed", detail);
  }
}
