package nullrtc.gradle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.gradle.api.GradleException;
import org.gradle.process.ExecOperations;

/** Runs nullrtc. The arguments go through a file, since a class path can outgrow a command line. */
record Binary(ExecOperations exec, File executable, File workingFolder, File argumentFile) {
  Result run(List<String> arguments) {
    try {
      Files.write(argumentFile.toPath(), arguments.stream().map(Binary::quoted).toList());
    } catch (IOException error) {
      throw new UncheckedIOException("cannot write " + argumentFile, error);
    }
    var output = new ByteArrayOutputStream();
    var messages = new ByteArrayOutputStream();
    int status = exec.exec(spec -> {
      spec.commandLine(executable, "@" + argumentFile);
      spec.setWorkingDir(workingFolder);
      spec.setStandardOutput(output);
      spec.setErrorOutput(messages);
      spec.setIgnoreExitValue(true);
    }).getExitValue();
    return new Result(status, output.toString(UTF_8), messages.toString(UTF_8));
  }

  private static String quoted(String argument) {
    return '"' + argument.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  /** Where the binary may be, given the value of {@code PATH}. */
  static List<File> candidatesOn(String searchPath) {
    return Stream.of(searchPath.split(File.pathSeparator))
        .flatMap(folder -> Stream.of(new File(folder, "nullrtc"), new File(folder, "nullrtc.exe")))
        .filter(File::isAbsolute)
        .toList();
  }

  record Result(int status, String output, String messages) {
    Result orThrow() {
      if (status != 0) {
        throw new GradleException("nullrtc exited with status " + status + ":\n" + messages.stripTrailing());
      }
      return this;
    }
  }
}
