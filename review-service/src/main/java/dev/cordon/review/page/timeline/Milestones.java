package dev.cordon.review.page.timeline;

import dev.cordon.platform.log.Entry;
import dev.cordon.review.page.status.Badge;
import dev.cordon.review.page.text.Links;
import dev.cordon.review.page.text.Words;
import dev.cordon.schemas.avro.AgentContinued;
import dev.cordon.schemas.avro.AgentStarted;
import dev.cordon.schemas.avro.ApprovalDecided;
import dev.cordon.schemas.avro.ApprovalEndorsed;
import dev.cordon.schemas.avro.ApprovedByRule;
import dev.cordon.schemas.avro.BrowserDriven;
import dev.cordon.schemas.avro.ChangeDelivered;
import dev.cordon.schemas.avro.ChangeRecorded;
import dev.cordon.schemas.avro.CloneAdopted;
import dev.cordon.schemas.avro.CloneProposed;
import dev.cordon.schemas.avro.CloneRefused;
import dev.cordon.schemas.avro.FileMoved;
import dev.cordon.schemas.avro.FileRemoved;
import dev.cordon.schemas.avro.FileWritten;
import dev.cordon.schemas.avro.FolderMade;
import dev.cordon.schemas.avro.NodeLost;
import dev.cordon.schemas.avro.PauseRequested;
import dev.cordon.schemas.avro.PreviewOpened;
import dev.cordon.schemas.avro.RewindRequested;
import dev.cordon.schemas.avro.RunCancelled;
import dev.cordon.schemas.avro.RunClosed;
import dev.cordon.schemas.avro.RunExpired;
import dev.cordon.schemas.avro.RunFailed;
import dev.cordon.schemas.avro.RunResumed;
import dev.cordon.schemas.avro.SandboxRemoved;
import dev.cordon.schemas.avro.SandboxStarted;
import dev.cordon.schemas.avro.ScreenshotTaken;
import dev.cordon.schemas.avro.TaskAccepted;
import dev.cordon.schemas.avro.ToolCalled;
import dev.cordon.schemas.avro.ValidationEnded;
import dev.cordon.schemas.avro.WorkspaceReady;
import dev.cordon.schemas.run.Browsing;
import java.util.Optional;

/** Words the events that are no command and no action. Those of mere book-keeping give nothing. */
final class Milestones {
  private final Entry entry;
  private final String by;

  Milestones(Entry entry) {
    this.entry = entry;
    this.by = " by " + entry.event().getBy();
  }

  Optional<Moment> read() {
    Object body = entry.event().getBody();
    return ofWork(body).or(() -> ofReview(body)).or(() -> ofLife(body));
  }

  private Optional<Moment> ofWork(Object body) {
    if (body instanceof WorkspaceReady ready) {
      return note("Checked out", ready.getBaseCommit().map(Words::brief).orElse("an empty folder"));
    }
    if (body instanceof SandboxStarted sandbox) {
      return note("Sandbox started", sandbox.getRuntime());
    }
    if (body instanceof SandboxRemoved sandbox) {
      return note("Sandbox removed", sandbox.getReason());
    }
    if (body instanceof NodeLost lost) {
      return note(new Badge("Node lost", Badge.Tone.bad), lost.getNode() + ": " + lost.getReason());
    }
    if (body instanceof AgentStarted agent) {
      return note(
          agent.getResumption().isPresent() ? "Agent resumed" : "Agent started",
          agent.getProfile() + agent.getModel().map(", "::concat).orElse(""));
    }
    if (body instanceof AgentContinued more) {
      return note("Continued" + by, more.getMessage());
    }
    if (body instanceof ToolCalled call) {
      return call.getEdits().isEmpty()
          ? note("Tool", call.getTool() + " " + call.getInput())
          : note("Edit", String.join(", ", call.getEdits()));
    }
    if (body instanceof FileWritten file) {
      return note("File written" + by, file.getPath());
    }
    return ofFiles(body).or(() -> ofBrowser(body));
  }

  private Optional<Moment> ofFiles(Object body) {
    if (body instanceof FolderMade folder) {
      return note("Folder made" + by, folder.getPath());
    }
    if (body instanceof FileMoved file) {
      return note("Moved" + by, file.getPath() + " to " + file.getTo());
    }
    if (body instanceof FileRemoved file) {
      return note("Removed" + by, file.getPath());
    }
    if (body instanceof CloneProposed clone) {
      return note("Clone proposed" + by, clone.getRepo() + " in " + clone.getFolder());
    }
    if (body instanceof CloneRefused refused) {
      return note(new Badge("Clone refused", Badge.Tone.bad), refused.getFailure().getMessage());
    }
    return body instanceof CloneAdopted ? note("Clone's base fetched", "") : Optional.empty();
  }

  private Optional<Moment> ofBrowser(Object body) {
    if (body instanceof BrowserDriven driven) {
      return note("Browser" + by, driven.getVerb() + " " + driven.getTarget());
    }
    if (body instanceof ScreenshotTaken shot) {
      return shot.getProblem().isPresent()
          ? note(
              new Badge("Screenshot", Badge.Tone.bad),
              shot.getUrl() + ": " + shot.getProblem().get())
          : note("Screenshot" + (shot.getOfTask() ? "" : by), shot.getUrl());
    }
    if (body instanceof PreviewOpened opened && opened.getPort() == Browsing.PORT) {
      return note("DevTools opened" + by, "What is done through it is not on this timeline.");
    }
    return body instanceof PreviewOpened preview
        ? note("Preview opened" + by, "port " + preview.getPort())
        : Optional.empty();
  }

  private Optional<Moment> ofReview(Object body) {
    if (body instanceof ChangeRecorded change) {
      return note(
          "Round " + entry.event().getRound() + " captured",
          Words.count(change.getFiles(), "file"));
    }
    if (body instanceof ValidationEnded end) {
      return note(new Badge("Clean room", Badge.of(end.getVerdict()).tone()), end.getReason());
    }
    if (body instanceof ApprovalEndorsed one) {
      return note(new Badge("Approved" + by, Badge.Tone.good), one.getComment().orElse(""));
    }
    if (body instanceof ApprovedByRule rule) {
      return note(new Badge("Approved by rule", Badge.Tone.good), rule.getRule());
    }
    if (body instanceof ApprovalDecided answer) {
      Badge outcome = Badge.of(answer.getOutcome());
      return Optional.of(
          new Moment.Noted(
              entry.seq(),
              entry.event().getAt(),
              outcome.tone() == Badge.Tone.quiet
                  ? outcome
                  : new Badge(outcome.text() + by, outcome.tone()),
              answer.getComment().orElse(""),
              Optional.of(Links.approval(answer.getApproval()))));
    }
    return body instanceof ChangeDelivered out
        ? note(new Badge("Delivered", Badge.Tone.good), out.getBranch().orElse("as a patch"))
        : Optional.empty();
  }

  private Optional<Moment> ofLife(Object body) {
    if (body instanceof TaskAccepted) {
      return note("Submitted" + by, "");
    }
    if (body instanceof PauseRequested) {
      return note("Paused" + by, "");
    }
    if (body instanceof RunResumed) {
      return note("Resumed" + by, "");
    }
    if (body instanceof RewindRequested rewind) {
      return note("Rewound" + by, "to snapshot " + rewind.getSnapshot());
    }
    if (body instanceof RunCancelled) {
      return note("Cancelled" + by, "");
    }
    if (body instanceof RunExpired) {
      return note("Expired", "");
    }
    if (body instanceof RunFailed failed) {
      return note(new Badge("Failed", Badge.Tone.bad), failed.getFailure().getMessage());
    }
    return body instanceof RunClosed ? note("Evidence signed", "") : Optional.empty();
  }

  private Optional<Moment> note(String what, String detail) {
    return note(new Badge(what, Badge.Tone.quiet), detail);
  }

  private Optional<Moment> note(Badge badge, String detail) {
    return Optional.of(
        new Moment.Noted(entry.seq(), entry.event().getAt(), badge, detail, Optional.empty()));
  }
}
