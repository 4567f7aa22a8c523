package dev.cordon.executor.sandbox;

/** Something that stands in the way, and what a person can do about it, each as a sentence. */
public record Problem(String why, String fix) {
  @Override
  public String toString() {
    return why + " " + fix;
  }
}
