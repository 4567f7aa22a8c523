package dev.cordon.review.signin;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.crypto.factories.DefaultJWSVerifierFactory;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWT;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.JWTParser;
import com.nimbusds.jwt.SignedJWT;
import dev.cordon.platform.document.InputError;
import java.security.Key;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks an ID token as section 3.1.3.7 of OpenID Connect Core asks. It does no I/O. */
final class IdTokens {
  private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);

  /** Public-key algorithms only: a token cannot choose none, or a key that others hold. */
  private static final Set<JWSAlgorithm> ALGORITHMS =
      Set.of(
          JWSAlgorithm.RS256,
          JWSAlgorithm.RS384,
          JWSAlgorithm.RS512,
          JWSAlgorithm.PS256,
          JWSAlgorithm.PS384,
          JWSAlgorithm.PS512,
          JWSAlgorithm.ES256,
          JWSAlgorithm.ES384,
          JWSAlgorithm.ES512);

  private IdTokens() {}

  /** The token's claims, if the provider signed it for this client and this attempt. */
  static Map<String, Object> verify(
      String token, JWKSet keys, Client client, String nonce, Instant now) {
    try {
      JWT parsed = JWTParser.parse(token);
      if (!(parsed instanceof SignedJWT signed)
          || !ALGORITHMS.contains(signed.getHeader().getAlgorithm())) {
        throw refused(
            "uses the algorithm "
                + InputError.quote(parsed.getHeader().getAlgorithm().getName())
                + ", which is not allowed");
      }
      requireSignature(signed, keys);
      JWTClaimsSet claims = signed.getJWTClaimsSet();
      requireParties(claims, client);
      requireTimes(claims, now);
      require(nonce.equals(claims.getClaim("nonce")), "has another sign-in's nonce");
      return claims.getClaims();
    } catch (ParseException | JOSEException e) {
      throw refused("is malformed");
    }
  }

  private static void requireSignature(SignedJWT token, JWKSet keys) throws JOSEException {
    List<Key> candidates =
        new JWSVerificationKeySelector<SecurityContext>(ALGORITHMS, new ImmutableJWKSet<>(keys))
            .selectJWSKeys(token.getHeader(), null);
    require(!candidates.isEmpty(), "names a key that the provider does not publish");
    for (Key key : candidates) {
      if (token.verify(new DefaultJWSVerifierFactory().createJWSVerifier(token.getHeader(), key))) {
        return;
      }
    }
    throw refused("has a signature that does not hold");
  }

  private static void requireParties(JWTClaimsSet claims, Client client) {
    require(client.issuer().equals(claims.getIssuer()), "is from another issuer");
    require(!Objects.toString(claims.getSubject(), "").isEmpty(), "has no subject");
    List<String> audience = claims.getAudience();
    require(audience.contains(client.id()), "is for another audience");
    Object party = claims.getClaim("azp");
    require(
        party == null ? audience.size() == 1 : party.equals(client.id()),
        "is not authorized for this client alone (azp)");
  }

  private static void requireTimes(JWTClaimsSet claims, Instant now) {
    Instant expiry = time(claims.getExpirationTime()).orElseThrow(() -> refused("has no expiry"));
    Instant issue = time(claims.getIssueTime()).orElseThrow(() -> refused("has no time of issue"));
    Instant start = time(claims.getNotBeforeTime()).filter(issue::isBefore).orElse(issue);
    require(now.isBefore(expiry.plus(CLOCK_SKEW)), "has expired");
    require(!start.isAfter(now.plus(CLOCK_SKEW)), "is not valid yet");
  }

  private static Optional<Instant> time(@Nullable Date date) {
    return Optional.ofNullable(date).map(Date::toInstant);
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw refused(otherwise);
    }
  }

  private static SignInRefused refused(String fault) {
    return new SignInRefused("the provider's ID token " + fault);
  }
}
