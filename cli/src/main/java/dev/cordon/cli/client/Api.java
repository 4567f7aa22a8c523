package dev.cordon.cli.client;

import dev.cordon.platform.tls.Authorities;
import dev.cordon.platform.value.RunFailure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * The HTTP API. Nearly every write that the CLI makes is safe to repeat, so a request that finds
 * the server busy or restarting is tried again for a while. Redirects are not followed.
 */
public final class Api {
  private static final Duration BUSY = Duration.ofSeconds(30);
  private static final Duration THROTTLED = Duration.ofMinutes(2);
  private static final int TOO_MANY = 429;
  private static final int CONNECT_MS = 10_000;
  private static final int READ_MS = 90_000;
  private static final int LONGEST_PROBLEM = 64 * 1024;

  /** The server asks for a pause before the next try. */
  private static final class Throttled extends Exception {
    private final Problem problem;
    private final Duration pause;

    Throttled(Problem problem, Duration pause) {
      this.problem = problem;
      this.pause = pause;
    }
  }

  private final Supplier<Endpoint> endpoint;
  private final Map<Path, SSLSocketFactory> sockets = new ConcurrentHashMap<>();
  private final Consumer<String> notices;
  private volatile boolean reached;

  /** The endpoint is looked up for each request, since a restarted server may have a new port. */
  public Api(Supplier<Endpoint> endpoint) {
    this(endpoint, notice -> {});
  }

  /** {@code notices} is told why a request waits for its turn. */
  public Api(Supplier<Endpoint> endpoint, Consumer<String> notices) {
    this.notices = notices;
    this.endpoint = endpoint;
  }

  /** Text as one segment of a path, or one value of a query. */
  public static String encode(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
  }

  public Json get(String path) {
    return patiently(() -> json(request("GET", path, null)));
  }

  public Json post(String path, Json body) {
    return send("POST", path, body.toString().getBytes(StandardCharsets.UTF_8));
  }

  public Json send(String method, String path, byte[] body) {
    return patiently(() -> json(request(method, path, body)));
  }

  /** For a write that must not be repeated, such as input. It waits for as long as that takes. */
  public Json sendOnce(String method, String path, byte[] body) {
    return json(request(method, path, body, true, Map.of()));
  }

  /** Likewise, for a protocol with headers of its own. */
  public Json postOnce(String path, byte[] body, Map<String, String> headers) {
    return json(request("POST", path, body, true, headers));
  }

  /** The body of a GET, to be read as it arrives. */
  public InputStream open(String path) {
    return patiently(() -> openOnce(path));
  }

  InputStream openOnce(String path) {
    return request("GET", path, null);
  }

  /** A server that has never answered is reported at once: it is down, not restarting. */
  private <T> T patiently(Supplier<T> attempt) {
    Patience patience = new Patience(BUSY);
    while (true) {
      try {
        return attempt.get();
      } catch (Problem problem) {
        if (!problem.isUnavailable() || !reached || !patience.pause()) {
          throw problem;
        }
      }
    }
  }

  private InputStream request(String method, String path, byte @Nullable [] body) {
    return request(method, path, body, false, Map.of());
  }

  /** A 429 says that nothing was done, so even a write that must not be repeated is sent again. */
  private InputStream request(
      String method,
      String path,
      byte @Nullable [] body,
      boolean once,
      Map<String, String> headers) {
    for (Duration waited = Duration.ZERO; ; ) {
      try {
        return exchange(method, path, body, once, headers);
      } catch (Throttled throttled) {
        boolean first = waited.isZero();
        waited = waited.plus(throttled.pause);
        if (waited.compareTo(THROTTLED) > 0) {
          throw throttled.problem;
        }
        if (first) {
          notices.accept("trying again for up to two minutes: " + throttled.problem.getMessage());
        }
        try {
          Thread.sleep(throttled.pause.toMillis());
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
          throw throttled.problem;
        }
      }
    }
  }

  private InputStream exchange(
      String method, String path, byte @Nullable [] body, boolean once, Map<String, String> headers)
      throws Throttled {
    Endpoint server = endpoint.get();
    try {
      // The JDK's newer client takes several times as long to start.
      HttpURLConnection http =
          (HttpURLConnection) URI.create(server.url() + path).toURL().openConnection();
      if (http instanceof HttpsURLConnection secure) {
        server.authority().map(this::socketsTrusting).ifPresent(secure::setSSLSocketFactory);
      }
      http.setInstanceFollowRedirects(false);
      http.setConnectTimeout(CONNECT_MS);
      http.setReadTimeout(once ? 0 : READ_MS);
      http.setRequestMethod(method);
      http.setRequestProperty("Accept", "*/*");
      headers.forEach(http::setRequestProperty);
      http.setRequestProperty("Authorization", "Bearer " + server.token());
      if (body != null) {
        http.setRequestProperty("Content-Type", "application/json");
        http.setDoOutput(true);
        if (once) {
          http.setFixedLengthStreamingMode(body.length); // The JDK resends only what it buffers.
        }
        try (OutputStream out = http.getOutputStream()) {
          out.write(body);
        }
      }
      int status = http.getResponseCode();
      reached = true;
      if (status == TOO_MANY) {
        throw new Throttled(
            refusal(server, status, http.getErrorStream()),
            Duration.ofSeconds(Math.max(1, http.getHeaderFieldInt("Retry-After", 1))));
      }
      if (status / 100 != 2) {
        throw refusal(server, status, http.getErrorStream());
      }
      return http.getInputStream();
    } catch (IOException e) {
      if (e.getCause() instanceof CertificateException untrusted) {
        throw Problem.badInput(
            "untrusted_server",
            "the certificate of %s is not trusted (%s); if its authority is your own, name that in CORDON_CA_FILE"
                .formatted(server, untrusted.getMessage()));
      }
      throw Problem.failed(Problem.UNAVAILABLE, "cannot reach " + server + ": " + e.getMessage());
    }
  }

  /** One factory for all requests, since the JDK reuses a connection only with the same one. */
  private SSLSocketFactory socketsTrusting(Path authority) {
    try {
      return sockets.computeIfAbsent(
          authority, file -> Authorities.context(file).getSocketFactory());
    } catch (RunFailure e) {
      throw Problem.badInput("bad_ca_file", "CORDON_CA_FILE: " + e.getMessage());
    }
  }

  private static Json json(InputStream body) {
    try (body) {
      return Json.parse(body.readAllBytes());
    } catch (IOException e) {
      throw Problem.failed(Problem.UNAVAILABLE, "the server's answer broke off: " + e.getMessage());
    }
  }

  private static Problem refusal(Endpoint server, int status, @Nullable InputStream body) {
    Json problem;
    try (body) {
      problem = body == null ? Json.NULL : Json.parse(body.readNBytes(LONGEST_PROBLEM));
    } catch (IOException | Problem notFromCordon) {
      problem = Json.NULL;
    }
    String word = problem.has("title") ? problem.text("title") : "http_" + status;
    String detail =
        problem.has("detail") ? problem.text("detail") : server + " answered with HTTP " + status;
    if (status >= 502 && status <= 504) {
      return Problem.failed(Problem.UNAVAILABLE, detail);
    }
    if (status == 401) {
      return Problem.badInput(
          word,
          server + " does not accept the token: " + detail + "; check CORDON_TOKEN, or log in");
    }
    return status / 100 == 4 && status != TOO_MANY
        ? Problem.badInput(word, detail)
        : Problem.failed(word, detail);
  }
}
