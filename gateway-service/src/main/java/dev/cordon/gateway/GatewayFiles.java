package dev.cordon.gateway;

import dev.cordon.gateway.files.GivenKeys;
import dev.cordon.gateway.files.RunFiles;
import dev.cordon.gateway.git.CloneIntake;
import dev.cordon.gateway.git.GitCommands;
import dev.cordon.gateway.http.CloneRoute;
import dev.cordon.gateway.http.SdkContentRoutes;
import dev.cordon.gateway.http.SdkFileRoutes;
import dev.cordon.gateway.link.NodeLink;
import dev.cordon.platform.http.door.LongPolls;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The gateway's parts for a sandbox's files, and for the clones among them. */
@Configuration(proxyBeanMethods = false)
@Import({CloneRoute.class, SdkContentRoutes.class, SdkFileRoutes.class})
class GatewayFiles {
  @Bean
  RunFiles runFiles(Runs runs, Proposals proposals, NodeLink nodes, LongPolls polls) {
    return new RunFiles(runs, proposals, nodes, polls);
  }

  @Bean
  GivenKeys givenKeys(RunFiles files, NodeLink nodes) {
    return new GivenKeys(files, nodes);
  }

  @Bean
  CloneIntake cloneIntake(Runs runs, Proposals proposals, LongPolls polls) {
    return new CloneIntake(runs, proposals, polls);
  }

  @Bean
  GitCommands gitCommands(Runs runs, RunFiles files, GivenKeys keys, CloneIntake clones) {
    return new GitCommands(runs, files, keys, clones);
  }
}
