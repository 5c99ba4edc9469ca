package nullrtc.maven;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import org.codehaus.plexus.util.xml.pull.MXParser;
import org.codehaus.plexus.util.xml.pull.XmlPullParserException;

/** How a run of Surefire or Failsafe went. Its goal may succeed whatever the tests did, so only its reports tell. */
final class TestResults {
  long tests;
  long skipped;
  long failed;
  /** Failsafe says so of a JVM that has crashed too, of which no suite tells. */
  boolean isFailure;

  /** A folder of reports, as it was at some time. */
  static final class Folder {
    private final File folder;
    private final Map<File, Long> then;

    Folder(File folder) {
      this.folder = folder;
      then = times();
    }

    TestResults sinceThen() {
      TestResults results = new TestResults();
      times().forEach((file, time) -> {
        if (!time.equals(then.get(file))) {
          results.add(file);
        }
      });
      return results;
    }

    private Map<File, Long> times() {
      Map<File, Long> times = new HashMap<>();
      File[] files = folder.listFiles();
      for (File file : files == null ? new File[0] : files) {
        times.put(file, file.lastModified());
      }
      return times;
    }
  }

  private void add(File report) {
    boolean isSuite = report.getName().matches("TEST-.*\\.xml");
    if (!isSuite && !report.getName().equals("failsafe-summary.xml")) {
      return;
    }
    try (InputStream in = Files.newInputStream(report.toPath())) {
      MXParser xml = new MXParser();
      xml.setInput(in, "UTF-8");
      xml.nextTag();
      if (isSuite) {
        tests += Long.parseLong(xml.getAttributeValue(null, "tests"));
        skipped += Long.parseLong(xml.getAttributeValue(null, "skipped"));
        failed += Long.parseLong(xml.getAttributeValue(null, "failures"));
        failed += Long.parseLong(xml.getAttributeValue(null, "errors"));
      } else {
        isFailure |= "255".equals(xml.getAttributeValue(null, "result"));
      }
    } catch (IOException | XmlPullParserException | NumberFormatException e) {
      isFailure = true;
    }
  }
}
