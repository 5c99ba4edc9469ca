package nullrtc.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** The list of classes beside the log, which {@code report/src/classes.rs} describes. The helper writes most of it. */
final class Records {
  /** Null if there is no log file. */
  private final File file;

  private Records(File file) {
    this.file = file;
  }

  /** Makes the log too, so that a clean run leaves one. A new log starts a new list. */
  static Records besideLog() {
    String path = System.getProperty("nullrtc.log", "");
    File log = new File(path).getAbsoluteFile();
    if (path.isEmpty() || (log.exists() && !log.isFile())) {
      return new Records(null);
    }
    File list = new File(log + ".classes");
    try {
      log.getParentFile().mkdirs();
      new FileOutputStream(list, !log.createNewFile()).close();
      return new Records(list);
    } catch (IOException e) {
      return new Records(null); // The first violation will say that the log cannot be written.
    }
  }

  File file() {
    return file;
  }

  void missed(String className, String why) {
    if (file == null) {
      return;
    }
    String name = className == null ? "a class" : className.replace('/', '.');
    try (OutputStream out = new FileOutputStream(file, true)) {
      out.write(("{\"class\":" + quoted(name) + ",\"missed\":" + quoted(why) + "}\n").getBytes(UTF_8));
    } catch (IOException e) {
      // The warning on standard error is all that is left.
    }
  }

  private static String quoted(String text) {
    StringBuilder json = new StringBuilder("\"");
    for (char c : text.toCharArray()) {
      json.append(c == '"' || c == '\\' ? "\\" : "").append(c < ' ' ? ' ' : c);
    }
    return json.append('"').toString();
  }
}
