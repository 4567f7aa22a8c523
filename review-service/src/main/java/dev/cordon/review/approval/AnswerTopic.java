package dev.cordon.review.approval;

import dev.cordon.platform.bus.Inbox;
import dev.cordon.platform.bus.Received;
import dev.cordon.platform.bus.Unreadable;
import dev.cordon.platform.document.Document;
import dev.cordon.platform.document.InputError;
import dev.cordon.platform.door.Doorway;
import dev.cordon.platform.identity.Caller;
import dev.cordon.schemas.avro.ApprovalAnswer;
import java.io.IOException;

/** Reads reviewers' topics. A refused answer is explained on the requests topic. */
public final class AnswerTopic implements Doorway.Listener {
  private final Inbox inbox;
  private final Answers answers;
  private final ApprovalNotices notices;

  public AnswerTopic(Inbox inbox, Answers answers, ApprovalNotices notices) {
    this.inbox = inbox;
    this.answers = answers;
    this.notices = notices;
  }

  @Override
  public void receive(Received received, Caller reviewer) throws IOException, InterruptedException {
    ApprovalAnswer answer;
    try {
      answer = AnswerReader.read(Document.parse("answer", inbox.text(received)));
    } catch (InputError e) {
      throw new Unreadable(String.valueOf(e.getMessage()));
    }
    if (answers.submit(answer, reviewer) instanceof Ruling.Refused refused) {
      notices.refused(received.origin(), answer.getApproval(), reviewer, refused.message());
    }
  }
}
