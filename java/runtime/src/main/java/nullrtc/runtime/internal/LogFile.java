package nullrtc.runtime.internal;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;

/**
 * A file that many threads and JVMs append lines to.
 *
 * <p>Each line is one write in append mode, which the operating system keeps whole. It goes through a stream
 * because an interrupt would close a channel, and has no buffer because the JVM may halt at any time.
 */
public final class LogFile {
  /** Added to the name of the log. {@code report/src/losses.rs} reads that file. */
  public static final String LOST = ".lost";

  private final File file;
  private FileOutputStream stream;
  private volatile boolean broken;

  LogFile(String path) {
    file = new File(path).getAbsoluteFile();
  }

  /** Returns whether the line was written. The first failure gets a warning, and ends the use of the file. */
  boolean append(String line) {
    try {
      return write(line);
    } catch (IOException | SecurityException e) {
      noteLoss(file, "cannot write the log: " + e.getMessage());
      // Outside the lock: a thread may report a violation while it holds the lock of System.err.
      StandardError.warn(
          "cannot write -Dnullrtc.log=" + file + ": " + e.getMessage() + "; violations go to standard error instead");
      return false;
    }
  }

  boolean isBroken() {
    return broken;
  }

  /** Leaves a file beside the log, so that it cannot pass for whole. Even an empty one will do, as on a full disk. */
  public static void noteLoss(File log, String why) {
    File note = new File(log + LOST);
    try (FileOutputStream out = new FileOutputStream(note, true)) {
      out.write((why + "\n").getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      // A new name takes no room. The list of classes is worth less than a verdict.
      if (!note.exists()) {
        new File(log + ".classes").renameTo(note);
      }
    } catch (SecurityException e) {
      // Then the log could not be made either, which the report will say.
    }
  }

  private synchronized boolean write(String line) throws IOException {
    if (broken) {
      return false;
    }
    try {
      writeWhole(line);
      return true;
    } catch (IOException | SecurityException e) {
      broken = true;
      throw e;
    }
  }

  private void writeWhole(String line) throws IOException {
    String start = "";
    if (stream == null) {
      File folder = file.getParentFile();
      if (folder != null) {
        folder.mkdirs();
      }
      if (!file.exists()) {
        new File(file + LOST).delete();
      }
      stream = new FileOutputStream(file, true);
      start = endsInMidLine() ? "\n" : "";
    }
    stream.write((start + line + "\n").getBytes(StandardCharsets.UTF_8));
  }

  /** A killed JVM or an editor may have left the last line open, and ours must not be joined to it. */
  private boolean endsInMidLine() {
    long length = file.length();
    if (length == 0) {
      return false;
    }
    try (RandomAccessFile reader = new RandomAccessFile(file, "r")) {
      reader.seek(length - 1);
      return reader.read() != '\n';
    } catch (IOException e) {
      return false; // A log may be writable without being readable.
    }
  }
}
