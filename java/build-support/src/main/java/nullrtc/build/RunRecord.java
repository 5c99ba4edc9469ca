package nullrtc.build;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Properties;

/** What one run of tests was. It lies beside the run's log, so that no log is judged for code that it is not of. */
public final class RunRecord {
  private final File folder;
  private final Properties facts = new Properties();

  private RunRecord(File folder) {
    this.folder = folder;
  }

  /** Removes the last run from {@code folder}. {@code filter} says which tests are left out, and may be empty. */
  public static RunRecord begin(File folder, String codeDigest, String filter) {
    RunRecord run = new RunRecord(folder);
    deleteLog(logIn(folder));
    run.facts.setProperty("code", codeDigest);
    run.facts.setProperty("filter", filter);
    run.store();
    return run;
  }

  /** It is of no code if no run has begun in {@code folder}. */
  public static RunRecord read(File folder) {
    RunRecord run = new RunRecord(folder);
    if (run.file().isFile()) {
      try (InputStream in = Files.newInputStream(run.file().toPath())) {
        run.facts.load(in);
      } catch (IOException | IllegalArgumentException e) {
        throw new Failure("nullrtc: cannot read " + run.file() + ": " + e);
      }
    }
    return run;
  }

  /** Where the agent writes. */
  public static File logIn(File folder) {
    return new File(folder, "violations.jsonl");
  }

  /** Removes a log, and the agent's files beside it. */
  public static void deleteLog(File log) {
    for (String suffix : new String[] {"", ".classes", ".lost"}) {
      Folders.delete(new File(log + suffix));
    }
  }

  /** A run that is killed never gets here. {@code tests} counts the skipped ones too. */
  public void end(long tests, long skipped, long failed) {
    facts.setProperty("tests", Long.toString(tests - skipped));
    facts.setProperty("skipped", Long.toString(skipped));
    facts.setProperty("failed", Long.toString(failed));
    store();
  }

  /** Whether the classes that ran are these. */
  public boolean isOf(String codeDigest) {
    return codeDigest.equals(facts.getProperty("code"));
  }

  /** Has the module judged by this run. */
  public void addTo(BuildModule module) {
    String name = folder.getName();
    String filter = facts.getProperty("filter", "");
    String skipped = facts.getProperty("skipped", "0");
    String failed = facts.getProperty("failed");
    if (!filter.isEmpty()) {
      module.gaps.add(name + " " + filter);
    }
    if (!skipped.equals("0")) {
      module.gaps.add(name + " skipped " + skipped + " of its tests");
    }
    if (!"0".equals(failed)) {
      module.gaps.add(name + (failed == null ? " did not finish" : " had failing tests, which may have stopped early"));
    }
    if (logIn(folder).isFile()) {
      module.logs.add(logIn(folder));
    } else if (!facts.getProperty("tests", "0").equals("0")) {
      module.gaps.add(name + " ran without the agent");
      module.hasUnwatchedTests = true;
    }
  }

  private File file() {
    return new File(folder, "run.properties");
  }

  private void store() {
    try (OutputStream out = Files.newOutputStream(Files.createDirectories(folder.toPath()).resolve(file().getName()))) {
      facts.store(out, null);
    } catch (IOException e) {
      throw new Failure("nullrtc: cannot write " + file() + ": " + e);
    }
  }
}
