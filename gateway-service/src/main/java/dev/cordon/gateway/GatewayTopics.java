package dev.cordon.gateway;

import dev.cordon.gateway.http.DeadLetterRoutes;
import dev.cordon.gateway.intake.StatusNotices;
import dev.cordon.gateway.intake.TaskIntake;
import dev.cordon.gateway.intake.TaskTopic;
import dev.cordon.platform.bus.Bus;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.bus.Inbox;
import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.door.Door;
import dev.cordon.platform.door.Doorway;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.log.Announcements;
import dev.cordon.platform.service.Settings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** What producers see of the gateway: tasks in, their statuses out, and the dead letters. */
@Configuration(proxyBeanMethods = false)
@Import(DeadLetterRoutes.class)
class GatewayTopics {
  @Bean
  StatusNotices statusNotices(Settings settings, Bus bus, Codec codec) {
    return new StatusNotices(bus, codec, settings.publicUrl());
  }

  @Bean
  Worker taskStatuses(Announcements announcements, StatusNotices statuses) {
    return () -> announcements.open("cordon-gateway-status", statuses::announce);
  }

  @Bean
  Worker taskDoor(
      Settings settings, Bus bus, Inbox inbox, TaskIntake intake, StatusNotices statuses) {
    return new Doorway(
        Door.tasks,
        "cordon-gateway-tasks",
        bus,
        inbox,
        new ConfigFile(settings.home()),
        new TaskTopic(inbox, intake, statuses));
  }
}
