package dev.cordon.review.approval;

import dev.cordon.schemas.avro.ChangeAssessed;
import dev.cordon.schemas.avro.Finding;
import dev.cordon.schemas.avro.FindingKind;
import dev.cordon.schemas.avro.Reproduction;
import dev.cordon.schemas.avro.Risk;
import dev.cordon.schemas.run.Round;
import dev.cordon.schemas.run.Validation;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A round's findings and risk as they stand. A validation that someone asked for ends after the
 * assessment, which cannot hold it.
 */
public final class RoundFindings {
  private RoundFindings() {}

  /** The gravest first. */
  public static List<Finding> of(Round round) {
    return Stream.concat(
            doubt(round).stream(),
            round.assessment().stream().flatMap(it -> it.getFindings().stream()))
        .distinct()
        .toList();
  }

  /** None until the change is assessed. */
  public static Optional<Risk> risk(Round round) {
    return round
        .assessment()
        .map(ChangeAssessed::getRisk)
        .map(assessed -> doubt(round).map(Finding::getRisk).orElse(assessed));
  }

  private static Optional<Finding> doubt(Round round) {
    return round
        .validation()
        .flatMap(Validation::end)
        .filter(end -> end.getVerdict() != Reproduction.reproduced)
        .map(
            end ->
                Finding.newBuilder()
                    .setKind(FindingKind.not_reproduced)
                    .setRisk(Risk.high)
                    .setMessage(end.getReason())
                    .build());
  }
}
