package dev.cordon.review;

import dev.cordon.platform.blob.Blobs;
import dev.cordon.platform.bus.Codec;
import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.log.Runs;
import dev.cordon.platform.service.Settings;
import dev.cordon.platform.store.Database;
import dev.cordon.platform.store.FirstEvents;
import dev.cordon.review.http.pages.ApprovalPages;
import dev.cordon.review.http.pages.Assets;
import dev.cordon.review.http.pages.Downloads;
import dev.cordon.review.http.pages.ErrorPages;
import dev.cordon.review.http.pages.ListPages;
import dev.cordon.review.http.pages.RunPages;
import dev.cordon.review.http.pages.Screens;
import dev.cordon.review.http.pages.SessionRoutes;
import dev.cordon.review.http.pages.SignInPages;
import dev.cordon.review.http.pages.TokenPage;
import dev.cordon.review.page.diff.Patches;
import dev.cordon.review.page.diff.RoundPatches;
import dev.cordon.review.page.list.RunSearch;
import dev.cordon.review.signin.Client;
import dev.cordon.review.signin.Provider;
import dev.cordon.review.signin.SingleSignOn;
import java.io.IOException;
import java.time.InstantSource;
import java.util.Optional;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** The review service's parts for the web pages. */
@Configuration(proxyBeanMethods = false)
@Import({
  Assets.class,
  Screens.class,
  ErrorPages.class,
  SignInPages.class,
  SessionRoutes.class,
  TokenPage.class,
  ListPages.class,
  RunPages.class,
  ApprovalPages.class,
  Downloads.class
})
class ReviewPages {
  @Bean
  SingleSignOn singleSignOn(Environment environment, Settings settings, InstantSource clock) {
    Optional<Client> client =
        Client.read(
            name ->
                Optional.ofNullable(environment.getProperty("cordon.oidc." + name))
                    .map(String::strip)
                    .filter(value -> !value.isEmpty()),
            settings.publicUrl());
    return new SingleSignOn(
        client.map(it -> new Provider(it, clock)), new ConfigFile(settings.home()));
  }

  @Bean
  Patches patches() {
    return new Patches();
  }

  @Bean
  RoundPatches roundPatches(Blobs blobs, Settings settings) throws IOException {
    return new RoundPatches(blobs, settings.folder("review").resolve("rounds"));
  }

  @Bean
  RunSearch runSearch(Database database, Codec codec, Runs runs) {
    return new RunSearch(new FirstEvents(database), codec, runs);
  }
}
