package dev.cordon.platform.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cordon.platform.limit.Limit;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

class OperationSettingsTest {
  @Test
  void secretsAreKnownByTheirSettingsNames() {
    OperationSettings settings =
        of(
            Map.of(
                "cordon.s3.secret-key", "swordfish-1",
                "cordon.node-secrets.east", "swordfish-2",
                "cordon.public-url", "https://cordon.example.com"),
            Map.of("CORDON_DATABASE_PASSWORD", "swordfish-3", "CORDON_ADMIN_TOKEN", "swordfish-4"));
    assertThat(
            settings
                .masker()
                .mask("swordfish-1 swordfish-2 swordfish-3 swordfish-4 https://cordon.example.com"))
        .doesNotContain("swordfish")
        .endsWith("https://cordon.example.com");
  }

  @Test
  void aLimitComesFromAnArgumentOrTheEnvironment() {
    OperationSettings settings =
        of(Map.of("cordon.limits.sign-ins", "7"), Map.of("CORDON_LIMITS_OPEN_REQUESTS", "9"));
    assertThat(settings.limits().of(Limit.SIGN_INS)).isEqualTo(7);
    assertThat(settings.limits().of(Limit.OPEN_REQUESTS)).isEqualTo(9);
  }

  @Test
  void aSlipIsNamed() {
    assertThatThrownBy(() -> of(Map.of("cordon.limits.reqests", "7"), Map.of()).limits())
        .hasMessageContainingAll("reqests", "limits.requests");
    assertThatThrownBy(() -> of(Map.of("cordon.limits.requests", "0"), Map.of()).limits())
        .hasMessageContainingAll("cordon.limits.requests", "above 0");
    assertThatThrownBy(() -> of(Map.of("cordon.shutdown-grace", "10"), Map.of()).shutdownGrace())
        .hasMessageContainingAll("cordon.shutdown-grace", "10s");
    assertThatThrownBy(
            () -> of(Map.of("cordon.trusted-proxies", "nginx"), Map.of()).trustedProxies())
        .hasMessageContainingAll("nginx", "10.0.0.0/8");
  }

  private static OperationSettings of(Map<String, Object> given, Map<String, Object> variables) {
    StandardEnvironment environment = new StandardEnvironment();
    String name = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
    environment.getPropertySources().addFirst(new MapPropertySource("given", given));
    environment
        .getPropertySources()
        .replace(name, new SystemEnvironmentPropertySource(name, variables));
    return new OperationSettings(environment, false);
  }
}
