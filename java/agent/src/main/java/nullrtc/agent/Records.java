package nullrtc.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import nullrtc.runtime.internal.Code;
import nullrtc.runtime.internal.LogFile;

/** The list of classes beside the log, which {@code report/src/classes.rs} describes. The helper writes most of it. */
final class Records {
  /** Null if there is no log file. */
  private final File log;
  private final File file;

  private Records(File log) {
    this.log = log;
    file = log == null ? null : new File(log + ".classes");
  }

  /** Makes the log too, so that a clean run leaves one. A new log starts a new list. */
  static Records besideLog() {
    String path = System.getProperty("nullrtc.log", "");
    File log = new File(path).getAbsoluteFile();
    if (path.isEmpty() || (log.exists() && !log.isFile())) {
      return new Records(null);
    }
    Records records = new Records(log);
    try {
      log.getParentFile().mkdirs();
      boolean isNew = log.createNewFile();
      if (isNew) {
        new File(log + LogFile.LOST).delete();
      }
      new FileOutputStream(records.file, !isNew).close();
      return records;
    } catch (IOException e) {
      records.lost("cannot list the classes that get checks: " + e.getMessage());
      return new Records(null);
    }
  }

  File file() {
    return file;
  }

  void missed(String className, Code owner, String why) {
    if (file == null) {
      return;
    }
    String name = className == null ? "a class" : className.replace('/', '.');
    try (OutputStream out = new FileOutputStream(file, true)) {
      String whose = ",\"owner\":" + quoted(owner.name().toLowerCase(Locale.ROOT));
      out.write(("{\"class\":" + quoted(name) + whose + ",\"missed\":" + quoted(why) + "}\n").getBytes(UTF_8));
    } catch (IOException e) {
      lost(name + " got no checks: " + why);
    }
  }

  /** Keeps the run from passing for clean. */
  void lost(String why) {
    if (log != null) {
      LogFile.noteLoss(log, why);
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
