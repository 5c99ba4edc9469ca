import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.runner.JUnitCore;
import org.testng.TestListenerAdapter;
import org.testng.TestNG;

/** Runs the class {@code CartTest} of each package that is named, with its own framework. It prints those that fail. */
public class Runner {
  public static void main(String[] packages) throws Exception {
    for (String name : packages) {
      Class<?> tests = Class.forName(name + ".CartTest");
      if (name.equals("junit4")) {
        new JUnitCore().run(tests).getFailures().forEach(it -> tell(tests, it.getTestHeader(), it.getException()));
      } else if (name.equals("testng")) {
        runInTestNg(tests);
      } else {
        runOnPlatform(tests);
      }
    }
  }

  private static void tell(Class<?> tests, String test, Throwable failure) {
    System.out.println("failed: " + tests.getName() + "." + test.split("\\(")[0]);
    failure.printStackTrace();
  }

  private static void runInTestNg(Class<?> tests) {
    TestNG testNg = new TestNG(false);
    testNg.setTestClasses(new Class<?>[] {tests});
    var listener = new TestListenerAdapter();
    testNg.addListener(listener);
    testNg.run();
    listener.getFailedTests().forEach(it -> tell(tests, it.getName(), it.getThrowable()));
  }

  private static void runOnPlatform(Class<?> tests) {
    var listener = new SummaryGeneratingListener();
    var request = LauncherDiscoveryRequestBuilder.request().selectors(DiscoverySelectors.selectClass(tests));
    LauncherFactory.create().execute(request.build(), listener);
    listener.getSummary().getFailures().forEach(
        it -> tell(tests, it.getTestIdentifier().getDisplayName(), it.getException()));
  }
}
