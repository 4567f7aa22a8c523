package dev.cordon.gateway;

import dev.cordon.gateway.http.SdkAnswers;
import dev.cordon.gateway.http.SdkCalls;
import dev.cordon.gateway.http.SdkProcessRoutes;
import dev.cordon.gateway.http.SdkRefusedRoutes;
import dev.cordon.gateway.http.SdkSandboxRoutes;
import dev.cordon.gateway.sdk.Commands;
import dev.cordon.gateway.sdk.LeaseDuty;
import dev.cordon.gateway.sdk.Leases;
import dev.cordon.gateway.sdk.PortHosts;
import dev.cordon.gateway.sdk.Sandboxes;
import dev.cordon.platform.duty.Duties;
import dev.cordon.platform.duty.Worker;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The gateway's parts for the E2B and Novita SDKs. */
@Configuration(proxyBeanMethods = false)
@Import({
  Leases.class,
  Sandboxes.class,
  Commands.class,
  PortHosts.class,
  SdkCalls.class,
  SdkAnswers.class,
  SdkSandboxRoutes.class,
  SdkProcessRoutes.class,
  SdkRefusedRoutes.class
})
class GatewaySdk {
  @Bean
  Worker leaseDuty(Duties duties) {
    return duties.ofService("gateway", new LeaseDuty());
  }
}
