package dev.cordon.gateway;

import dev.cordon.platform.service.Services;

/** The gateway as a process of its own. */
public final class GatewayApplication {
  private GatewayApplication() {}

  public static void main(String[] arguments) {
    Services.start("gateway", arguments, GatewayService.class);
  }
}
