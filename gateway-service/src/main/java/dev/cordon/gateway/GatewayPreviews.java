package dev.cordon.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.gateway.http.PreviewRoutes;
import dev.cordon.gateway.link.NodeLink;
import dev.cordon.gateway.preview.Door;
import dev.cordon.gateway.preview.Listener;
import dev.cordon.gateway.preview.PreviewDuty;
import dev.cordon.gateway.preview.PreviewIntake;
import dev.cordon.gateway.preview.Site;
import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.duty.Duties;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.identity.Credentials;
import dev.cordon.platform.limit.Limits;
import dev.cordon.platform.log.Freshness;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.service.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** The gateway's parts for previews. */
@Configuration(proxyBeanMethods = false)
@Import(PreviewRoutes.class)
class GatewayPreviews {
  /** The ports just after the API's are those of the embedded broker and registry. */
  private static final int AFTER_THE_API = 3;

  @Bean
  Door previewDoor(
      Runs runs,
      ObjectProvider<Door.Aliases> aliases,
      NodeLink nodes,
      Credentials credentials,
      Freshness freshness,
      Limits limits,
      InstantSource clock) {
    return new Door(runs, aliases, nodes, credentials, freshness, limits, clock);
  }

  /** Unless a port is named, the last one is tried first, so that URLs outlast a restart. */
  @Bean
  Listener previewListener(Environment environment, Settings settings, Door door)
      throws IOException {
    Binder binder = Binder.get(environment);
    Optional<Site> site =
        Optional.ofNullable(binder.bind("cordon.preview-url", String.class).orElse(null))
            .map(url -> Site.parse(url, settings.publicUrl()));
    Integer named = binder.bind("cordon.preview-port", Integer.class).orElse(null);
    Path last = settings.folder("previews").resolve("port-v1");
    Listener listener =
        new Listener(
            settings.address(),
            named != null ? List.of(named) : usualPorts(last, settings.port()),
            site,
            door);
    Disk.write(last, String.valueOf(listener.port()).getBytes(UTF_8));
    return listener;
  }

  @Bean
  PreviewIntake previewIntake(
      Runs runs, Proposals proposals, Listener listener, InstantSource clock) {
    return new PreviewIntake(runs, proposals, listener.site(), clock);
  }

  @Bean
  Worker previewClosings(Duties duties) {
    return duties.ofService("gateway", new PreviewDuty());
  }

  private static List<Integer> usualPorts(Path last, int api) throws IOException {
    String kept = Files.exists(last) ? Files.readString(last) : "";
    return Stream.concat(
            Stream.of(kept).filter(text -> text.matches("[0-9]{1,5}")).map(Integer::valueOf),
            Stream.of(api + AFTER_THE_API, 0))
        .filter(port -> port <= 65535 && port != api)
        .toList();
  }
}
