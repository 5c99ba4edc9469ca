package nullrtc.gradle;

import static nullrtc.gradle.Example.assertHas;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The plugin without any setting. */
class TestingTest {
  @Test
  void aNewNullFailsUntilTheBaselineHoldsIt(@TempDir Path folder) throws IOException {
    Example example = Example.in(folder);
    assertHas(example.build("build"), "In the baseline: 1 finding", "Owned by test: 1 finding", "cache entry stored");
    assertFalse(example.isChecked("app/build/libs/app.jar", "com.acme.app.Main"));
    assertHas(example.read("app/build/reports/nullrtc/html/index.html"), "nameOf returned null");

    String greeter = "greeting/src/main/java/com/acme/greeting/Greeter.java";
    example.write(greeter,
        example.read(greeter).replace("\"Hello, \" + name", "\"Ada\".equals(name) ? null : \"Hello, \" + name"));
    example.write("app/src/test/java/AdaTest.java",
        "public class AdaTest { @org.junit.Test public void greets() { com.acme.greeting.Greeter.greet(\"Ada\"); } }");
    assertHas(example.fail("build"), "Greeter.greet(Greeter.java:8)", "broken here", "cache entry reused");

    example.build("clean");
    assertHas(example.fail("check"), ":app:test FROM-CACHE", "Greeter.greet(Greeter.java:8)");
    example.build("nullrtcBaseline");
    assertHas(example.build("check"), ":app:test UP-TO-DATE", "In the baseline: 2 findings");

    example.build("nullrtcAnnotate", "--write");
    assertHas(example.read("app/src/main/java/com/acme/app/Main.java"), "static @Nullable String nameOf");
    assertHas(example.build("check"), "No longer fires");
  }

  @Test
  void aKotlinScriptSetsOptionsAndCoverageIsRight(@TempDir Path folder) throws IOException {
    Example example = Example.in(folder);
    example.delete("app/build.gradle");
    example.write("app/build.gradle.kts", """
        plugins { jacoco; id("nullrtc") version "0.1.0" }
        dependencies { implementation(project(":greeting")); testImplementation("junit:junit:4.13.2") }
        tasks.jacocoTestReport { reports.csv.required = true }
        nullrtc { options = providers.gradleProperty("option").map { listOf(it) }.orElse(listOf()) }
        """);
    example.build("check", "jacocoTestReport");
    assertTrue(example.read("app/build/reports/jacoco/test/jacocoTestReport.csv").trim().endsWith(",2"));
    assertHas(example.fail("check", "-Poption=--exclude=com.acme.**"), "no check was in force");
  }

  @Test
  void whatIsWrongWithTheSetUpIsExplained(@TempDir Path folder) throws IOException {
    Example example = Example.in(folder);
    example.write("nullrtc.toml", "lifecyle = true");
    assertHas(example.fail("check"), "nullrtc.toml", "lifecyle");
    example.append("app/build.gradle", "nullrtc.executable = file('bin/nullrtc')");
    assertHas(example.fail("check"), "bin/nullrtc, which is not an executable file");
  }
}
