package nullrtc.gradle;

import java.util.Set;
import nullrtc.build.Failure;
import nullrtc.build.RunRecord;
import org.gradle.api.Action;
import org.gradle.api.JavaVersion;
import org.gradle.api.Task;
import org.gradle.api.internal.tasks.testing.filter.DefaultTestFilter;
import org.gradle.api.tasks.testing.Test;
import org.gradle.api.tasks.testing.TestDescriptor;
import org.gradle.api.tasks.testing.TestListener;
import org.gradle.api.tasks.testing.TestResult;

/** The first action of a test task. A class and no lambda, since Gradle must know it again in the next build. */
final class RecordRun implements Action<Task> {
  @Override
  public void execute(Task task) {
    Test test = (Test) task;
    if (!test.getJavaVersion().isCompatibleWith(JavaVersion.VERSION_1_8)) {
      throw new Failure("nullrtc needs tests to run on Java 8 or newer, and " + test.getPath() + " has Java "
          + test.getJavaVersion() + ".");
    }
    AgentArguments agent = AgentArguments.of(test);
    RunRecord run = RunRecord.begin(agent.folder(), agent.codeDigest(), filterOf(test));
    test.addTestListener(new TestListener() {
      @Override
      public void afterSuite(TestDescriptor suite, TestResult result) {
        boolean hasBrokenOff =
            result.getResultType() == TestResult.ResultType.FAILURE && result.getFailedTestCount() == 0;
        if (suite.getParent() == null && !hasBrokenOff) {
          run.end(result.getTestCount(), result.getSkippedTestCount(), result.getFailedTestCount());
        }
      }

      @Override
      public void beforeSuite(TestDescriptor suite) {}

      @Override
      public void beforeTest(TestDescriptor one) {}

      @Override
      public void afterTest(TestDescriptor one, TestResult result) {}
    });
  }

  /** What the build script chooses is the whole suite. No public method tells what {@code --tests} has chosen. */
  private static String filterOf(Test test) {
    Set<String> chosen = ((DefaultTestFilter) test.getFilter()).getCommandLineIncludePatterns();
    return test.getDryRun().get() ? "was a dry run" : chosen.isEmpty() ? "" : "ran only " + String.join(" ", chosen);
  }
}
