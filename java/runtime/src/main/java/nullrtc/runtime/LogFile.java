package nullrtc.runtime;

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
final class LogFile {
  private final File file;
  private FileOutputStream stream;
  private boolean broken;

  LogFile(String path) {
    file = new File(path).getAbsoluteFile();
  }

  /** Returns whether the line was written. The first failure gets a warning, and ends the use of the file. */
  boolean append(String line) {
    try {
      return write(line);
    } catch (IOException | SecurityException e) {
      // Outside the lock: a thread may report a violation while it holds the lock of System.err.
      StandardError.warn("cannot write -Dnullrtc.log=" + file + ": " + e.getMessage()
          + "; violations go to standard error instead");
      return false;
    }
  }

  private synchronized boolean write(String line) throws IOException {
    if (broken) {
      return false;
    }
    broken = true; // Until the write has succeeded.
    String start = "";
    if (stream == null) {
      File folder = file.getParentFile();
      if (folder != null) {
        folder.mkdirs();
      }
      stream = new FileOutputStream(file, true);
      start = endsInMidLine() ? "\n" : "";
    }
    stream.write((start + line + "\n").getBytes(StandardCharsets.UTF_8));
    broken = false;
    return true;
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
