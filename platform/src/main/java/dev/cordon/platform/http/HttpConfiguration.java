package dev.cordon.platform.http;

import dev.cordon.platform.http.door.RunTagging;
import dev.cordon.platform.http.door.Throttle;
import dev.cordon.platform.http.door.Uploads;
import dev.cordon.platform.identity.Credentials;
import dev.cordon.platform.json.Json;
import dev.cordon.platform.limit.Limits;
import dev.cordon.platform.limit.Proxies;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.session.Sessions;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.http.MediaType;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.servlet.config.annotation.ContentNegotiationConfigurer;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import tools.jackson.databind.json.JsonMapper;

/** Puts the token check, the limits and the problem documents in front of every route. */
@Configuration(proxyBeanMethods = false)
@Import(ProblemAnswers.class)
public class HttpConfiguration implements WebMvcConfigurer {
  private final TokenCheck tokens;
  private final RightCheck rights;
  private final Throttle throttled;
  private final Uploads uploads;

  HttpConfiguration(
      Credentials credentials,
      Sessions sessions,
      ObjectProvider<Runs> runs,
      Limits limits,
      Proxies proxies,
      Uploads uploads) {
    tokens = new TokenCheck(credentials, sessions);
    rights = new RightCheck(runs::getObject);
    throttled = new Throttle(tokens, limits, proxies);
    this.uploads = uploads;
  }

  @Bean
  static JsonMapper cordonJson() {
    return Json.MAPPER;
  }

  @Override
  public void addInterceptors(InterceptorRegistry registry) {
    registry.addInterceptor(new RunTagging());
    registry.addInterceptor(throttled);
    registry.addInterceptor(rights);
    registry.addInterceptor(uploads).addPathPatterns(Uploads.PATHS);
  }

  @Override
  public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
    resolvers.add(tokens);
  }

  @Override
  public void configureContentNegotiation(ContentNegotiationConfigurer negotiation) {
    negotiation.ignoreAcceptHeader(true).defaultContentType(MediaType.APPLICATION_JSON);
  }
}
