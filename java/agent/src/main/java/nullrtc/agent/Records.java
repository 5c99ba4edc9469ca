package nullrtc.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static nullrtc.runtime.internal.JsonLine.string;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import nullrtc.runtime.internal.Code;
import nullrtc.runtime.internal.LogFile;
import nullrtc.runtime.internal.Reach;

/** The list of classes beside the log, which {@code report/src/classes.rs} describes. The helper writes most of it. */
final class Records {
  /** Tells this JVM's probes from those of others that write the same list. */
  final String jvm = Long.toHexString(System.nanoTime() ^ System.currentTimeMillis() << 24);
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
    String whose = ",\"owner\":" + string(owner.name().toLowerCase(Locale.ROOT));
    if (!append("{\"class\":" + string(name) + whose + ",\"missed\":" + string(why) + "}")) {
      lost(name + " got no checks: " + why);
    }
  }

  /** For the end of the JVM. If that never runs, the report does not know which checks ran, and says so. */
  Thread reachWriter() {
    return new Thread("nullrtc-reach") {
      @Override
      public void run() {
        append("{\"jvm\":" + string(jvm) + ",\"reached\":" + string(Reach.encoded()) + "}");
      }
    };
  }

  private boolean append(String line) {
    try (OutputStream out = new FileOutputStream(file, true)) {
      out.write((line + "\n").getBytes(UTF_8));
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** Keeps the run from passing for clean. */
  void lost(String why) {
    if (log != null) {
      LogFile.noteLoss(log, why);
    }
  }
}
