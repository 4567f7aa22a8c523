package dev.cordon.review.signin;

/** Why someone is not let in, in words for that person. It never holds a code or a token. */
public final class SignInRefused extends RuntimeException {
  public SignInRefused(String reason) {
    super(reason);
  }
}
