package nullrtc.agent;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;

/** Writes past {@code System.err}, which may be the program's own code, with its own locks and classes to load. */
final class Warnings {
  private Warnings() {}

  /** Keeps no stream: a static initializer that met a stack overflow would silence every later warning. */
  static void print(String warning) {
    byte[] line = ("nullrtc: warning: " + warning + System.lineSeparator()).getBytes();
    try {
      new FileOutputStream(FileDescriptor.err).write(line);
    } catch (SecurityException e) {
      System.err.write(line, 0, line.length);
    } catch (IOException e) {
      // There is nowhere left to say so.
    }
  }
}
