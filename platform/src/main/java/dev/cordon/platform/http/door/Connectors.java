package dev.cordon.platform.http.door;

import dev.cordon.platform.http.Problem;
import dev.cordon.platform.http.ProblemAnswers;
import dev.cordon.platform.limit.Limit;
import dev.cordon.platform.limit.Limits;
import java.io.IOException;
import java.io.Writer;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.core.StandardHost;
import org.apache.catalina.valves.ErrorReportValve;
import org.apache.coyote.http11.AbstractHttp11Protocol;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;

/** Sets Tomcat's limits on connections and headers, and opens the metrics port. */
public final class Connectors implements WebServerFactoryCustomizer<TomcatServletWebServerFactory> {
  private static final int MAX_HEAD_BYTES = 16 * 1024;
  private static final int MAX_HEADERS = 100;

  /** Twice what one caller may hold, so that one caller never takes them all. */
  private static final int THREADS_PER_SEAT = 2;

  private static final int LEAST_THREADS = 200;
  private static final int METRICS_THREADS = 8;
  private static final int METRICS_CONNECTIONS = 256;

  private final Limits limits;
  private final String address;
  private final Optional<Integer> metricsPort;

  public Connectors(Limits limits, String address, Optional<Integer> metricsPort) {
    this.limits = limits;
    this.address = address;
    this.metricsPort = metricsPort;
  }

  @Override
  public void customize(TomcatServletWebServerFactory factory) {
    int threads = Math.max(LEAST_THREADS, THREADS_PER_SEAT * limits.of(Limit.OPEN_REQUESTS));
    factory.addConnectorCustomizers(main -> bound(main, threads, limits.of(Limit.CONNECTIONS)));
    factory.addContextCustomizers(
        context -> {
          StandardHost host = (StandardHost) context.getParent();
          host.setErrorReportValveClass(Refusals.class.getName());
          host.getPipeline().addValve(new Refusals());
        });
    // With threads of its own, it answers however busy the API is.
    metricsPort.ifPresent(
        port -> {
          Connector connector = new Connector();
          connector.setPort(port);
          connector.setProperty("address", address);
          bound(connector, METRICS_THREADS, METRICS_CONNECTIONS);
          factory.addAdditionalConnectors(connector);
        });
  }

  private void bound(Connector connector, int threads, int connections) {
    AbstractHttp11Protocol<?> http = (AbstractHttp11Protocol<?>) connector.getProtocolHandler();
    long idle = TimeUnit.SECONDS.toMillis(limits.of(Limit.IDLE_SECONDS));
    http.setMinSpareThreads(2);
    http.setMaxThreads(threads);
    http.setMaxConnections(connections);
    http.setConnectionTimeout((int) Math.min(idle, Integer.MAX_VALUE));
    http.setMaxHttpRequestHeaderSize(MAX_HEAD_BYTES);
    http.setMaxHeaderCount(MAX_HEADERS);
  }

  /** Answers as a problem document what Tomcat refuses before any route sees it. */
  private static final class Refusals extends ErrorReportValve {
    @Override
    protected void report(Request request, Response response, @Nullable Throwable failure) {
      int status = response.getStatus();
      if (status < 400 || response.getContentWritten() > 0 || !response.setErrorReported()) {
        return;
      }
      Problem problem =
          status == 400
              ? Problem.badInput(
                  "the request is not HTTP within the limits: %d bytes for its line and headers, and %d headers"
                      .formatted(MAX_HEAD_BYTES, MAX_HEADERS))
              : new Problem(status, "bad_request", "the request cannot be served");
      try {
        response.setContentType(ProblemAnswers.TYPE);
        Writer writer = response.getReporter();
        if (writer != null) {
          writer.write(ProblemAnswers.text(problem));
          response.finishResponse();
        }
      } catch (IOException | IllegalStateException e) {
        getContainer().getLogger().debug("The client has gone", e);
      }
    }
  }
}
