package nullrtc.gradle;

import static nullrtc.gradle.Example.assertHas;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code testsOnly = false}. */
class ShippingTest {
  private static final String MAIN = "com.acme.app.Main";

  private static Example shipping(Path folder) throws IOException {
    Example example = Example.in(folder);
    example.append("app/build.gradle", "nullrtc.testsOnly = false");
    example.append("greeting/build.gradle", "nullrtc.testsOnly = false");
    return example;
  }

  @Test
  void jarsRunsAndTestsGetTheChecks(@TempDir Path folder) throws IOException {
    Example example = shipping(folder);
    example.write("app/src/main/java/Extra.java",
        "@org.jspecify.annotations.NullMarked class Extra { void take(String value) {} }");
    assertHas(example.fail("run", "--args=bob"), "NullPointerException: nullrtc[method-return]");
    String tests = example.fail("jar", "test");
    assertHas(tests, "Main.nameOf returned null", "caller passed null for 'name'");
    assertFalse(tests.contains("nullrtc: warning"), tests);
    assertTrue(
        example.isChecked("app/build/libs/app.jar", MAIN) && example.isChecked("app/build/libs/app.jar", "Extra"));
    assertFalse(example.isChecked("app/build/classes/java/main/", MAIN));

    assertHas(example.build("clean", "jar"), ":app:nullrtcInstrument FROM-CACHE");
    example.delete("app/src/main/java/Extra.java");
    assertHas(example.build("jar"), ":greeting:nullrtcInstrument UP-TO-DATE");
    assertFalse(example.folder().resolve("app/build/nullrtc/classes/Extra.class").toFile().exists());
  }

  @Test
  void classesStillBuildsTheMainOutput(@TempDir Path folder) throws IOException {
    Example example = shipping(folder);
    example.append("greeting/build.gradle", """
        apply plugin: 'groovy'
        dependencies { compileOnly localGroovy() }
        def output = sourceSets.main.output.classesDirs
        tasks.register('list') { dependsOn 'classes'; doLast { println output.asFileTree*.name.sort() } }
        """);
    example.write("greeting/src/main/groovy/Guest.groovy", "class Guest { com.acme.greeting.Greeter host }");
    assertHas(example.build(":greeting:list"), "[Greeter.class, Guest.class]");
    example.build(":greeting:jar");
    String jar = "greeting/build/libs/greeting.jar";
    assertTrue(example.isChecked(jar, "com.acme.greeting.Greeter") && !example.isChecked(jar, "Guest"));
  }

  @Test
  void modulesRunInReportMode(@TempDir Path folder) throws IOException {
    Example example = shipping(folder);
    example.write("nullrtc.toml", "on-violation = 'report'");
    example.write("greeting/src/main/java/module-info.java",
        "module greeting { requires transitive org.jspecify; exports com.acme.greeting; }");
    example.write("app/src/main/java/module-info.java", "module app { requires greeting; }");
    example.append("app/build.gradle", "application.mainModule = 'app'");
    String log = example.build("run", "--args=bob", "installDist");
    assertHas(log, "Main.nameOf returned null", "caller passed null for 'name'", "Hello, null");
    assertFalse(log.contains("warning"), log);
  }

  @Test
  void whatTheConfigurationNamesIsAnInput(@TempDir Path folder) throws IOException {
    Example example = shipping(folder);
    example.write("nullrtc.toml", "classpath = 'more'\nsuppressions = 'known.txt'");
    example.write("known.txt", "");
    example.write("more/notes.txt", "first");
    example.build("jar");
    assertHas(example.build("jar"), ":app:nullrtcInstrument UP-TO-DATE");

    example.write("known.txt", "com.acme.app.Main#*");
    example.build("jar");
    assertFalse(example.isChecked("app/build/libs/app.jar", MAIN));

    example.write("more/com/acme/greeting/Greeter.class", "no class");
    assertHas(example.fail("jar"), "more/com/acme/greeting/Greeter.class", "not a class file");
  }
}
