package nullrtc.build;

import java.io.File;
import java.util.ArrayList;
import java.util.List;

/** What a build knows of one run of tests, and the agent does not. */
public final class TestRun {
  /** The module's own class folders. */
  public final List<File> classes = new ArrayList<>();
  /** The jars that the build has made of its modules. */
  public final List<File> ownJars = new ArrayList<>();
  /** The folders and jars of test code. */
  public final List<File> tests = new ArrayList<>();
  /** The class folders of all modules. What a jar of the build holds beyond them is a library that it bundles. */
  public final List<File> allClasses = new ArrayList<>();
  /** The roots of generated sources. */
  public final List<File> generated = new ArrayList<>();

  /** Whether every library gets checks, and not only the packages that the build's own classes use. */
  public boolean checksAllLibraries;

  final File workFolder;
  final File log;
  final boolean learns;

  /** If it {@code learns}, the log is for {@code annotate}. */
  public TestRun(File workFolder, File log, boolean learns) {
    this.workFolder = workFolder;
    this.log = log;
    this.learns = learns;
  }
}
