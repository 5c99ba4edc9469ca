import java.io.PrintWriter;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.runner.JUnitCore;
import org.testng.TestNG;

/** Runs the class {@code CartTest} of each package that is named, with its own framework. All tests must pass. */
public class Runner {
  public static void main(String[] packages) throws Exception {
    for (String name : packages) {
      Class<?> tests = Class.forName(name + ".CartTest");
      if (!(name.equals("junit4") ? new JUnitCore().run(tests).wasSuccessful()
              : name.equals("testng") ? passesInTestNg(tests)
                                      : passesOnPlatform(tests))) {
        throw new AssertionError("a test failed in " + name);
      }
    }
  }

  private static boolean passesInTestNg(Class<?> tests) {
    TestNG testNg = new TestNG(false);
    testNg.setTestClasses(new Class<?>[] {tests});
    testNg.run();
    return testNg.getStatus() == 0;
  }

  private static boolean passesOnPlatform(Class<?> tests) {
    var listener = new SummaryGeneratingListener();
    var request = LauncherDiscoveryRequestBuilder.request().selectors(DiscoverySelectors.selectClass(tests));
    LauncherFactory.create().execute(request.build(), listener);
    listener.getSummary().printFailuresTo(new PrintWriter(System.err, true));
    return listener.getSummary().getTotalFailureCount() == 0;
  }
}
