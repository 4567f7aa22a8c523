package dev.cordon.platform.http.door;

import dev.cordon.platform.http.NodeRoutes;
import dev.cordon.platform.http.Problem;
import dev.cordon.platform.identity.Caller;
import dev.cordon.platform.limit.Limit;
import dev.cordon.platform.limit.Limits;
import dev.cordon.platform.limit.Proxies;
import dev.cordon.platform.limit.Rate;
import dev.cordon.platform.limit.Seats;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.Collections;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;

/**
 * Counts each request against its caller, or against its address if it proves no caller. The two
 * never mix, so a stranger cannot use up the allowance of a colleague behind the same address.
 */
public final class Throttle implements HandlerInterceptor {
  private static final String SEAT = Throttle.class.getName();

  private final HandlerInterceptor tokenCheck;
  private final Proxies proxies;
  private final Rate requests;
  private final Rate anonymous;
  private final Rate signIns;
  private final Rate webhooks;
  private final Seats ofCallers;
  private final Seats ofAddresses;

  /**
   * @param tokenCheck leaves the {@link Caller} on the request, or throws a {@link Problem}
   */
  public Throttle(HandlerInterceptor tokenCheck, Limits limits, Proxies proxies) {
    this.tokenCheck = tokenCheck;
    this.proxies = proxies;
    requests = new Rate(limits.of(Limit.REQUESTS));
    anonymous = new Rate(limits.of(Limit.ANONYMOUS));
    signIns = new Rate(limits.of(Limit.SIGN_INS));
    webhooks = new Rate(limits.of(Limit.WEBHOOKS));
    ofCallers = new Seats(limits.of(Limit.OPEN_REQUESTS));
    ofAddresses = new Seats(limits.of(Limit.OPEN_ANONYMOUS));
  }

  @Override
  public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler)
      throws Exception {
    try {
      if (!tokenCheck.preHandle(request, response, handler)) {
        return false;
      }
    } catch (Problem refused) {
      count(anonymous, addressOf(request), "requests a minute without a valid token");
      throw refused;
    }
    if (request.getAttribute(Caller.class.getName()) instanceof Caller caller) {
      String key = caller.name() + caller.run().map(run -> " " + run).orElse("");
      count(requests, key, "requests a minute for one caller");
      seat(request, ofCallers, key, "requests at once for one caller");
    } else if (!(handler instanceof HandlerMethod route && route.getBean() instanceof NodeRoutes)) {
      String address = addressOf(request);
      countOpen(request, address);
      seat(request, ofAddresses, address, "requests at once without a token");
    }
    return true;
  }

  @Override
  public void afterCompletion(
      HttpServletRequest request,
      HttpServletResponse response,
      Object handler,
      @Nullable Exception failure)
      throws Exception {
    if (request.getAttribute(SEAT) instanceof Runnable leave) {
      request.removeAttribute(SEAT);
      leave.run();
    }
    tokenCheck.afterCompletion(request, response, handler, failure);
  }

  private void countOpen(HttpServletRequest request, String address) {
    String route =
        String.valueOf(request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE));
    if (route.startsWith("/webhooks/")) {
      count(webhooks, address, "webhooks a minute from one address");
    } else if (route.startsWith("/login") || route.startsWith("/v1/login")) {
      count(signIns, address, "sign-in requests a minute from one address");
    } else {
      count(anonymous, address, "requests a minute without a valid token");
    }
  }

  private String addressOf(HttpServletRequest request) {
    return proxies.clientOf(
        request.getRemoteAddr(), Collections.list(request.getHeaders("X-Forwarded-For")));
  }

  private static void count(Rate rate, String key, String what) {
    Optional<Duration> wait = rate.take(key);
    if (wait.isPresent()) {
      throw Problem.tooMany(rate.perMinute() + " " + what, wait.get());
    }
  }

  private static void seat(HttpServletRequest request, Seats seats, String key, String what) {
    if (!seats.take(key)) {
      throw Problem.tooMany(seats.each() + " " + what, Duration.ofSeconds(1));
    }
    request.setAttribute(SEAT, (Runnable) () -> seats.leave(key));
  }
}
