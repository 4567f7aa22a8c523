package dev.cordon.system.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.dockerjava.api.model.Info;
import java.lang.reflect.Field;
import java.net.URI;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.dockerclient.DockerClientProviderStrategy;
import org.testcontainers.dockerclient.TransportConfig;

/**
 * The engine of {@code scripts/with-engine}, as the only one that Testcontainers knows. With any of
 * its own settings it would go on to the machine's engine if that one did not answer.
 */
final class TestEngine extends DockerClientProviderStrategy {
  private TestEngine() {}

  static String address() {
    String address = System.getenv("CORDON_TEST_ENGINE");
    assertThat(address).as("run this under scripts/with-engine").isNotNull();
    return address;
  }

  /** Call it before any container is made. */
  static void choose() throws ReflectiveOperationException {
    Field chosen = DockerClientFactory.class.getDeclaredField("strategy");
    chosen.setAccessible(true);
    chosen.set(DockerClientFactory.instance(), new TestEngine());
  }

  @Override
  public TransportConfig getTransportConfig() {
    return TransportConfig.builder().dockerHost(URI.create(address())).build();
  }

  @Override
  public String getDescription() {
    return address();
  }

  @Override
  public synchronized String getDockerHostIpAddress() {
    return "127.0.0.1";
  }

  @Override
  public Info getInfo() {
    return getDockerClient().infoCmd().exec();
  }
}
