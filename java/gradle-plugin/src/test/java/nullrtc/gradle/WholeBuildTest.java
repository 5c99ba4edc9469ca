package nullrtc.gradle;

import static nullrtc.gradle.Example.assertHas;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds of several projects, and builds that run only some of their tests. */
class WholeBuildTest {
  private static final String ROOT_REPORT = "build/reports/nullrtc/nullrtc.md";
  private static final String STOCK = "shop/stock/src/main/java/Stock.java";

  /** Adds a project below a parent that is not the root, and whose configuration makes its code checked. */
  private static Example withStock(Path folder) throws IOException {
    Example example = Example.in(folder);
    example.append("settings.gradle", "include 'shop:stock'");
    example.write("shop/nullrtc.toml", "checked = ['Stock']");
    example.write("shop/stock/build.gradle", """
        plugins { id 'nullrtc' version '0.1.0' }
        dependencies { testImplementation 'junit:junit:4.13.2' }
        """);
    example.write(STOCK, "class Stock { static String name() { return null; } static String row() { return null; } }");
    example.write("shop/stock/src/test/java/NameTest.java",
        "public class NameTest { @org.junit.Test public void reads() { Stock.name(); } }");
    example.write("shop/stock/src/test/java/RowTest.java",
        "public class RowTest { @org.junit.Test public void reads() { Stock.row(); } }");
    return example;
  }

  @Test
  void onlyRunsOfThisCodeAreJudged(@TempDir Path folder) throws IOException {
    Example example = withStock(folder);
    for (String project : new String[] {"app", "shop/stock"}) {
      example.append(project + "/build.gradle", "nullrtc.baseline = new File(rootDir, 'known.txt')");
    }
    example.write("known.txt", "Gone#f():method-return return <- Gone#f()\n");
    example.build("nullrtcBaseline");
    String known = example.read("known.txt");
    assertEquals(3, known.lines().skip(1).count(), known);
    assertHas(example.read("build/reports/nullrtc/html/index.html"), "Main.nameOf", "Stock.name");

    example.build(":shop:stock:test", "--tests", "RowTest", ":shop:stock:nullrtcBaseline");
    assertEquals(known, example.read("known.txt"));
    assertHas(example.read(ROOT_REPORT), ":app, :greeting: no test ran", "test ran only RowTest");

    example.delete("known.txt");
    example.write(STOCK, example.read(STOCK).replace("null", "\"tea\""));
    assertFalse(example.build(":shop:stock:build", "-x", "test").contains("Stock.row"));
    assertFalse(example.has("shop/stock/build/reports/nullrtc/html") || example.has(ROOT_REPORT));

    example.write("app/src/test/java/RedTest.java",
        "public class RedTest { @org.junit.Test public void fails() { throw new Error(); } }");
    assertHas(example.fail(":app:check"), "Main.nameOf returned null", "had failing tests");
    example.write("app/src/test/java/RedTest.java", "no Java");
    example.fail(":app:test");
    assertFalse(example.has("app/build/reports/nullrtc/html") || example.has(ROOT_REPORT));
  }

  @Test
  void theOldestGradleAndJavaWork(@TempDir Path folder) throws IOException {
    Example example = withStock(folder);
    example.append("shop/stock/build.gradle",
        "tasks.withType(JavaCompile) { options.release = 8 }\n"
            + "test.executable = providers.systemProperty('jvm').get()");
    String jvm = "-Djvm=" + Path.of(System.getProperty("oldest"), "openjdk-8/bin/java");
    String output = example.failWithOldestGradle(":shop:stock:check", jvm);
    assertHas(output, "Stock.name returned null", "Mend the code");
    assertFalse(output.contains("nullrtc: warning"), output);
  }
}
