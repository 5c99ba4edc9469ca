import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;

/** Usage: FOLDER COUNT. Writes so many jars of ten classes, each of which calls a class of another jar. */
public final class ManyJars {
  private static final int CLASSES = 10;

  private ManyJars() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createDirectories(Path.of(arguments[0]));
    int count = Integer.parseInt(arguments[1]);
    List<String> javac = new ArrayList<>(List.of("-g", "-d", folder.toString()));
    for (int jar = 0; jar < count; jar++) {
      javac.add(Files.writeString(folder.resolve("J" + jar + ".java"), source(jar, (7 * jar + 1) % count)).toString());
    }
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, javac.toArray(String[]::new)) != 0) {
      throw new IllegalStateException("the sources do not compile");
    }
    for (int jar = 0; jar < count; jar++) {
      try (var out = new ZipOutputStream(Files.newOutputStream(folder.resolve(jar + ".jar")))) {
        for (int number = 0; number < CLASSES; number++) {
          String name = "checked/j" + jar + "/J" + jar + (number == 0 ? "" : "$C" + number) + ".class";
          out.putNextEntry(new ZipEntry(name));
          Files.copy(folder.resolve(name), out);
        }
      }
    }
  }

  private static String source(int jar, int other) {
    String method = "public static String of(String s) { return checked.j%d.J%d%s.of(s); }";
    var source = new StringBuilder("package checked.j%d; public class J%d {".formatted(jar, jar));
    for (int number = 1; number < CLASSES; number++) {
      source.append("public static class C%d { %s }".formatted(number, method.formatted(other, other, ".C" + number)));
    }
    return source + method.formatted(other, other, "") + "}";
  }
}
