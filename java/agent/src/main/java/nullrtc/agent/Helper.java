package nullrtc.agent;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;

/** The {@code nullrtc} process that instruments the classes. It ends when its input does, so at latest with the JVM. */
final class Helper {
  /** So many failures in a row, and no helper is started any more. Each class gets two tries. */
  private static final int MOST_FAILURES = 4;

  private final ProcessBuilder launcher;
  private volatile Process process;
  private DataOutputStream requests;
  private DataInputStream replies;
  private int failures;

  /** Goes up before a request and after its reply, so it is odd while a thread waits for the helper. */
  private volatile long progress;
  private volatile boolean hasHung;
  private volatile boolean isUsable = true;

  Helper(String binary, File folder, Records records) throws IOException {
    launcher = new ProcessBuilder(binary, "agent-helper", folder.getPath());
    if (records.file() != null) {
      launcher.command().add(records.file().getPath());
      launcher.command().add(records.jvm);
    }
    launcher.redirectError(ProcessBuilder.Redirect.INHERIT);
    start();
    // Another helper would number its probes from 0 again, so it plants none.
    launcher.command().remove(records.jvm);
  }

  boolean isUsable() {
    return isUsable;
  }

  long progress() {
    return progress;
  }

  /** Sends a request and reads the reply. False if even a new helper fails at it. */
  synchronized boolean carryOut(Exchange exchange) {
    return attempt(exchange) || attempt(exchange);
  }

  private boolean attempt(Exchange exchange) {
    if (!isUsable) {
      return false;
    }
    boolean isComplete = false;
    progress++;
    try {
      if (requests == null) {
        start();
      }
      exchange.writeRequest(requests);
      exchange.readReply(replies);
      isComplete = true;
      failures = 0;
    } catch (IOException | RuntimeException e) {
      // Each hang has cost the program a long wait.
      failures += hasHung ? MOST_FAILURES / 2 : 1;
      isUsable = failures < MOST_FAILURES;
      String outcome = isUsable ? ", and is started again" : ", so classes loaded from now on get no checks";
      Warnings.print("the agent's helper process " + fate(e) + outcome);
      hasHung = false;
    } finally {
      progress++;
      if (!isComplete) {
        // Even a stack overflow of the program's own can cut a message in two. Then the next one starts afresh.
        requests = null;
        process.destroyForcibly();
      }
    }
    return isComplete;
  }

  /** Frees the thread that waits for a reply. */
  void killAsHung() {
    hasHung = true;
    process.destroyForcibly();
  }

  /** A later request starts another helper. */
  synchronized void stop() {
    requests = null;
    process.destroyForcibly();
  }

  private void start() throws IOException {
    if (process != null) {
      process.destroyForcibly();
    }
    process = launcher.start();
    replies = new DataInputStream(process.getInputStream());
    requests = new DataOutputStream(process.getOutputStream());
  }

  private String fate(Exception failure) {
    if (hasHung) {
      return "has not answered for " + Watchdog.PATIENCE_SECONDS + " seconds";
    }
    // A pipe fails only when its other end is gone, which the JVM's process table may not show yet.
    return failure instanceof IOException && requests != null ? "has ended" : "is lost (" + failure + ")";
  }
}
