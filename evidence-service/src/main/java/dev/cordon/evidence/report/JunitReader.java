package dev.cordon.evidence.report;

import static java.util.Objects.requireNonNullElse;

import dev.cordon.schemas.avro.ReportFormat;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * Reads JUnit XML. The format has no specification and tools count differently in its attributes,
 * so the test cases themselves are counted.
 */
final class JunitReader {
  static final Set<String> ROOTS = Set.of("testsuites", "testsuite");
  private static final int MAX_DEPTH = 100;

  /** Node closes its report with its own totals, which alone show a parent test's failure. */
  private static final Pattern NODE_TOTAL = Pattern.compile(" (?:fail|cancelled) (\\d{1,8}) ");

  /** A suite that is being read, and what had been counted when it began. */
  private record Suite(String name, String tests, int casesBefore, int passedBefore) {}

  private final XMLStreamReader xml;
  private final Tally tally;
  private final Deque<Suite> suites = new ArrayDeque<>();
  private final Set<String> brokenFiles = new HashSet<>();
  private boolean isJest;
  private int cases;
  private long statedFailures;

  private JunitReader(XMLStreamReader xml, Tally tally) {
    this.xml = xml;
    this.tally = tally;
  }

  static Tally read(String text) {
    Tally tally = new Tally(ReportFormat.junit);
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    factory.setProperty("jdk.xml.maxElementDepth", MAX_DEPTH);
    // Newer runtimes count each &lt; against these, though with no DTD nothing can expand.
    factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
    factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
    try {
      new JunitReader(factory.createXMLStreamReader(new StringReader(legal(text))), tally).read();
    } catch (XMLStreamException e) {
      String why = String.valueOf(e.getMessage()).replaceFirst("(?s)^.*Message: ", "");
      int line = e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getLineNumber());
      tally.unreadable(text.isBlank() ? "it is empty" : "line " + line + ": " + why);
    }
    return tally;
  }

  /** Node copies a test's colours and other control characters as they are, which XML forbids. */
  private static String legal(String text) {
    return text.stripLeading()
        .replaceAll("(?:\033|&#27;|&#x1[bB];)(?:\\[[0-9;]{0,30}m)?", "")
        .replaceAll("[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f\\ufffe\\uffff]", "?");
  }

  private void read() throws XMLStreamException {
    while (xml.next() != XMLStreamConstants.START_ELEMENT) {
      // The declaration, comments and the document type say nothing of tests.
    }
    if (!ROOTS.contains(xml.getLocalName())) {
      tally.unreadable("its root is <" + xml.getLocalName() + ">, not <testsuites> or <testsuite>");
      return;
    }
    isJest = attribute("name").equals("jest tests");
    for (take(); xml.hasNext(); take()) {
      xml.next();
    }
    if (statedFailures > tally.failed()) {
      tally.fail(
          (int) Math.min(statedFailures - tally.failed(), 100_000_000),
          "",
          "(not named)",
          "the report counts more failures than it lists, such as those of tests with subtests");
    }
  }

  private void take() throws XMLStreamException {
    if (xml.isStartElement() && xml.getLocalName().equals("testsuite")) {
      suites.push(new Suite(attribute("name"), attribute("tests"), cases, tally.passed()));
    } else if (xml.isEndElement() && xml.getLocalName().equals("testsuite")) {
      endSuite(suites.pop());
    } else if (xml.isStartElement() && xml.getLocalName().equals("testcase")) {
      readCase();
    } else if (xml.getEventType() == XMLStreamConstants.COMMENT && suites.isEmpty()) {
      Matcher total = NODE_TOTAL.matcher(xml.getText());
      statedFailures += total.matches() ? Integer.parseInt(total.group(1)) : 0;
    }
  }

  /** Jest lists a {@code test.todo} as if it had passed, but leaves it out of the suite's count. */
  private void endSuite(Suite suite) {
    if (isJest && suite.tests().matches("\\d{1,9}")) {
      int uncounted = cases - suite.casesBefore() - Integer.parseInt(suite.tests());
      tally.neverRan(Math.max(0, Math.min(uncounted, tally.passed() - suite.passedBefore())));
    }
  }

  private void readCase() throws XMLStreamException {
    String className = attribute("classname");
    // Node escapes a quote twice.
    String name =
        className.equals("test") ? attribute("name").replace("&quot;", "\"") : attribute("name");
    String suite = suiteOf(name, className);
    String skipped = attribute("status").matches("notrun|disabled|skipped") ? "" : null;
    String failure = null;
    boolean todo = false;
    boolean retried = false;
    while (xml.next() != XMLStreamConstants.END_ELEMENT) {
      if (xml.isStartElement()) {
        String kind = xml.getLocalName();
        todo |= kind.equals("skipped") && attribute("type").equals("todo");
        String reason = readReason();
        switch (kind) {
          case "failure", "error" -> failure = failure == null ? reason : failure;
          case "skipped" -> skipped = reason.equals("true") ? "" : reason;
          case "flakyFailure", "flakyError" -> retried = true;
          default -> {}
        }
      }
    }
    if (isJest && className.equals("Test suite failed to run") && !brokenFiles.add(name)) {
      return; // Jest lists such a file twice: as an error, and as a failure.
    }
    cases++;
    if (failure != null && !todo) {
      tally.fail(1, suite, name, failure);
    } else if (skipped != null) {
      tally.skip(suite, name, skipped);
    } else {
      tally.pass(!retried);
    }
  }

  /** Node calls every class "test", and Jest repeats the test's name there. */
  private String suiteOf(String name, String className) {
    if (!className.isEmpty() && !className.equals("test") && !className.equals(name)) {
      return className;
    }
    return suites.isEmpty() ? "" : suites.getFirst().name();
  }

  /** Reads an element to its end, and gives its message, or else the start of its text. */
  private String readReason() throws XMLStreamException {
    String message = attribute("message");
    StringBuilder text = new StringBuilder();
    for (int depth = 1; depth > 0; ) {
      xml.next();
      depth += xml.isStartElement() ? 1 : xml.isEndElement() ? -1 : 0;
      if (xml.hasText() && text.length() <= Tally.MESSAGE_CHARS) {
        text.append(xml.getText());
      }
    }
    return message.isBlank() ? text.toString() : message;
  }

  private String attribute(String name) {
    return requireNonNullElse(xml.getAttributeValue(null, name), "");
  }
}
