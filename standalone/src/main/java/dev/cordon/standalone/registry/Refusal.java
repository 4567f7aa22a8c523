package dev.cordon.standalone.registry;

/** A request that the registry turns down, with the code that Confluent's clients expect. */
final class Refusal extends RuntimeException {
  /** A five-digit code starts with its HTTP status; a three-digit one is the status. */
  enum Code {
    BAD_REQUEST(400),
    UNAUTHORIZED(401),
    FORBIDDEN(40301),
    NO_SUCH_ROUTE(404),
    SUBJECT_NOT_FOUND(40401),
    VERSION_NOT_FOUND(40402),
    SCHEMA_NOT_FOUND(40403),
    LEVEL_NOT_SET(40408),
    INCOMPATIBLE(40901),
    TOO_LARGE(413),
    NOT_JSON(415),
    INVALID_SCHEMA(42201),
    INVALID_VERSION(42202),
    INVALID_LEVEL(42203),
    NOT_PERMITTED(42205),
    INVALID_SUBJECT(42208),
    TOO_FAST(42901),
    STORE_FAILED(50001);

    final int number;

    Code(int number) {
      this.number = number;
    }

    int status() {
      return number < 1000 ? number : number / 100;
    }
  }

  final Code code;

  Refusal(Code code, String message) {
    super(message);
    this.code = code;
  }
}
