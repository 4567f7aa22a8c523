package dev.cordon.review;

import dev.cordon.platform.duty.Duties;
import dev.cordon.platform.duty.Worker;
import dev.cordon.platform.log.Proposals;
import dev.cordon.platform.log.Runs;
import dev.cordon.review.http.ReviewRoutes;
import dev.cordon.review.validation.ValidationDuty;
import dev.cordon.review.validation.Validations;
import java.time.InstantSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The review service's parts for clean-room validation. */
@Configuration(proxyBeanMethods = false)
@Import(ReviewRoutes.class)
class ReviewValidation {
  @Bean
  Validations validations(Runs runs, Proposals proposals) {
    return new Validations(runs, proposals);
  }

  @Bean
  Worker validationDuty(Duties duties, Runs runs, Proposals proposals, InstantSource clock) {
    return duties.ofService("review", new ValidationDuty(runs, proposals, clock));
  }
}
