package dev.cordon.evidence.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.evidence.attest.Keyring;
import dev.cordon.evidence.index.Index;
import dev.cordon.platform.http.Page;
import dev.cordon.platform.identity.Caller;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Serves the keys that check signatures, and rotates the one that makes them. */
@RestController
@RequestMapping("/v1/evidence")
public class KeyRoutes {
  /** A key, and the time in which it signed. */
  record KeyView(String id, String pem, Optional<Instant> createdAt, Optional<Instant> retiredAt) {}

  private final Keyring keys;
  private final Index index;

  KeyRoutes(Keyring keys, Index index) {
    this.keys = keys;
    this.index = index;
  }

  @GetMapping("/key")
  void current(HttpServletResponse response) throws IOException {
    response.setContentType("application/x-pem-file");
    response.getOutputStream().write(keys.publicKeys().get(0).pem().getBytes(UTF_8));
  }

  @GetMapping("/keys")
  Page<KeyView> all() {
    return new Page<>(
        keys.publicKeys().stream()
            .map(key -> new KeyView(key.id(), key.pem(), key.createdAt(), key.retiredAt()))
            .toList(),
        Optional.empty());
  }

  @PostMapping("/keys")
  Page<KeyView> rotate(Caller caller) throws IOException, InterruptedException {
    index.rotateKey(caller.name());
    return all();
  }
}
