package dev.cordon.policy;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.duty.Duties;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.service.Settings;
import dev.cordon.policy.duty.Admissions;
import dev.cordon.policy.duty.PolicyDuty;
import dev.cordon.policy.http.BindingRoutes;
import dev.cordon.policy.http.HistoryRoutes;
import dev.cordon.policy.http.PolicyRoutes;
import dev.cordon.policy.store.BindingStore;
import dev.cordon.policy.store.PolicyStore;
import java.time.InstantSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Wires the policy service. */
@Configuration(proxyBeanMethods = false)
@Import({PolicyRoutes.class, BindingRoutes.class, HistoryRoutes.class})
public class PolicyService {
  @Bean
  PolicyStore policyStore(Bus bus, Codec codec, InstantSource clock) {
    return new PolicyStore(bus, codec, clock);
  }

  @Bean
  BindingStore bindingStore(Bus bus, Codec codec, InstantSource clock) {
    return new BindingStore(bus, codec, clock);
  }

  @Bean
  Admissions admissions(BindingStore bindings, Settings settings, Runs runs) {
    return new Admissions(
        bindings, new ConfigFile(settings.home()), !settings.isStandalone(), runs);
  }

  @Bean
  Worker policyWork(Duties duties, PolicyStore store, Admissions admissions, Blobs blobs) {
    return duties.ofService("policy", new PolicyDuty(store, admissions, blobs));
  }
}
