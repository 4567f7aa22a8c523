package dev.cordon.evidence.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.evidence.index.Index;
import dev.cordon.platform.http.Page;
import dev.cordon.platform.http.Problem;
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

  private final Index index;

  KeyRoutes(Index index) {
    this.index = index;
  }

  @GetMapping("/key")
  void current(HttpServletResponse response) throws IOException {
    response.setContentType("application/x-pem-file");
    response.getOutputStream().write(index.publicKeys().get(0).pem().getBytes(UTF_8));
  }

  @GetMapping("/keys")
  Page<KeyView> all() throws IOException {
    return new Page<>(
        index.publicKeys().stream()
            .map(key -> new KeyView(key.id(), key.pem(), key.createdAt(), key.retiredAt()))
            .toList(),
        Optional.empty());
  }

  @PostMapping("/keys")
  Page<KeyView> rotate(Caller caller) throws IOException, InterruptedException {
    if (!index.rotateKey(caller.name())) {
      throw Problem.conflict(
          "the key file holds no next key; add one with 'cordon evidence keygen FILE --next',"
              + " give the file to every replica of the evidence service, and rotate again");
    }
    return all();
  }
}
