package dev.cordon.policy.suggest;

import dev.cordon.platform.value.ShellWords;
import dev.cordon.policy.command.CommandRules;
import dev.cordon.policy.command.Request;
import dev.cordon.policy.egress.NetworkRules;
import dev.cordon.policy.file.DecisionWords;
import dev.cordon.policy.file.Policy;
import dev.cordon.policy.replay.Subjects;
import dev.cordon.policy.rule.Match;
import dev.cordon.policy.rule.Restriction;
import dev.cordon.policy.shell.TooComplex;
import dev.cordon.policy.survey.Arg;
import dev.cordon.policy.survey.Invocation;
import dev.cordon.policy.survey.Survey;
import dev.cordon.schemas.avro.ActionDecided;
import dev.cordon.schemas.avro.CommandRequested;
import dev.cordon.schemas.avro.Decision;
import dev.cordon.schemas.avro.NetworkAccess;
import dev.cordon.schemas.avro.PackageFile;
import dev.cordon.schemas.avro.Program;
import dev.cordon.schemas.run.Action;
import dev.cordon.schemas.run.SandboxPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One thing that a rule could settle. A command of several programs is as many questions. Two are
 * equal when the same rule would settle both.
 */
sealed interface Question {
  String words();

  /** What a policy answers. */
  ActionDecided under(Policy policy);

  /** The least that a policy needs, to answer {@code wanted}. Empty if no rule can do it. */
  List<Edit> edits(Policy policy, Decision wanted);

  /** The questions that an action raises, whether or not a policy has an answer to them. */
  static List<Question> in(Action action) {
    if (action.subject() instanceof NetworkAccess access) {
      return List.of(
          access.getDownload().<Question>map(Download::of).orElseGet(() -> new Visit(access)));
    }
    try {
      if (action.subject() instanceof CommandRequested command) {
        return Call.all(Survey.of(command.getText(), command.getCwd(), List.of()), false);
      }
      if (action.subject() instanceof Program program && !program.getTruncated()) {
        List<String> words = new ArrayList<>(List.of(Arg.of(program.getPath()).baseName().text()));
        program.getArguments().stream().skip(1).forEach(words::add);
        return Call.all(Survey.of(words, program.getCwd()), true);
      }
      return List.of();
    } catch (TooComplex e) {
      return List.of();
    }
  }

  /**
   * A program and all its words.
   *
   * @param started whether another program starts it, so that it needs no allow rule
   */
  record Call(String words, boolean started) implements Question {
    private static List<Question> all(Survey survey, boolean started) {
      return survey.invocations().stream()
          .filter(
              call ->
                  call.role() == Invocation.Role.PROGRAM || call.role() == Invocation.Role.STARTED)
          .<Question>map(
              call -> new Call(spell(call), started || call.role() == Invocation.Role.STARTED))
          .distinct()
          .toList();
    }

    /** A word that is not known yet is spelt as a variable, which no rule can hold. */
    private static String spell(Invocation call) {
      return Stream.concat(Stream.of(call.program()), call.args().stream())
          .map(arg -> arg.isKnown() ? ShellWords.quote(arg.text()) : "$unknown")
          .collect(Collectors.joining(" "));
    }

    @Override
    public ActionDecided under(Policy policy) {
      CommandRules rules = policy.commands();
      Decision fallback = started ? Decision.allow : rules.fallback();
      return new CommandRules(fallback, rules.allow(), rules.ask(), rules.deny())
          .decide(Request.of(words, true))
          .toEvent("");
    }

    /** Words that a rule reads as a pattern would make it wider than what was answered. */
    @Override
    public List<Edit> edits(Policy policy, Decision wanted) {
      if (words.matches("(?s).*(\\*|\\.\\.\\.|\\$unknown).*")) {
        return List.of();
      }
      if (wanted != Decision.allow) {
        return List.of(Edit.add("commands." + DecisionWords.OF_ACTIONS.of(wanted), words));
      }
      List<Invocation> calls =
          Survey.of(words, SandboxPath.PROJECT.value(), List.of()).invocations();
      List<Edit> edits = new ArrayList<>();
      for (Restriction rule : policy.commands().ask()) {
        if (calls.stream().anyMatch(call -> rule.match(call) == Match.YES)) {
          edits.add(
              new Edit(
                  "commands.require_approval",
                  Edit.quoted(words),
                  Optional.of(rule.rule().text())));
        }
      }
      CommandRules rules = policy.commands();
      CommandRules unasked =
          new CommandRules(rules.fallback(), rules.allow(), List.of(), List.of());
      if (!started && unasked.decide(Request.of(words, true)).decision() != Decision.allow) {
        edits.add(Edit.add("commands.auto_allow", words));
      }
      return edits;
    }
  }

  /** A connection or a request. */
  record Visit(NetworkAccess access) implements Question {
    @Override
    public String words() {
      return Subjects.words(access);
    }

    @Override
    public ActionDecided under(Policy policy) {
      return policy.egress().decide("", access, Optional.empty());
    }

    @Override
    public List<Edit> edits(Policy policy, Decision wanted) {
      String key = "network." + DecisionWords.OF_NETWORK.of(wanted);
      String place = NetworkRules.place(access);
      String path = access.getPath().orElse("");
      if (access.getTcp() || place.contains("*") || path.contains("*")) {
        return List.of();
      }
      return List.of(
          access
              .getMethod()
              .map(
                  method ->
                      new Edit(
                          key,
                          "{\"host\": %s, \"methods\": [%s], \"paths\": [%s]}"
                              .formatted(
                                  Edit.quoted(place), Edit.quoted(method), Edit.quoted(path)),
                          Optional.empty()))
              .orElseGet(() -> Edit.add(key, place)));
    }
  }

  /** One version of a package. */
  record Download(PackageFile file) implements Question {
    private static Download of(PackageFile file) {
      return new Download(PackageFile.newBuilder(file).setAgeMs(null).build());
    }

    @Override
    public String words() {
      return Subjects.coordinates(file);
    }

    @Override
    public ActionDecided under(Policy policy) {
      NetworkAccess access =
          NetworkAccess.newBuilder().setHost("").setPort(443).setDownload(file).build();
      return policy.egress().decide("", access, Optional.empty());
    }

    @Override
    public List<Edit> edits(Policy policy, Decision wanted) {
      if (wanted == Decision.ask || words().contains("*")) {
        return List.of();
      }
      return List.of(
          Edit.add(
              wanted == Decision.allow ? "packages.trusted_scripts" : "packages.deny", words()));
    }
  }
}
