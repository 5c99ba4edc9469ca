package nullrtc.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Runs nullrtc. The arguments go through a file, since a class path can outgrow a command line. */
public final class Binary {
  private static final int CANNOT_DO_THE_JOB = 2;

  private final File executable;
  private final File workingFolder;
  private final File scratchFolder;

  /** What a run printed. The output is a patch's bytes, or else UTF-8. */
  public static final class Result {
    /** 0, or 1 for a finding. */
    public final int status;
    /** Standard output. */
    public final byte[] output;
    /** The lines of standard error. */
    public final List<String> messages;

    Result(int status, byte[] output, List<String> messages) {
      this.status = status;
      this.output = output;
      this.messages = messages;
    }

    /** Standard output, without its last line break. */
    public String text() {
      return new String(output, UTF_8).trim();
    }

    void printTo(Consumer<String> console) {
      if (output.length > 0) {
        Arrays.asList(text().split("\r?\n")).forEach(console);
      }
      messages.forEach(console);
    }
  }

  /** Paths in the arguments start at {@code workingFolder}. */
  public Binary(File executable, File workingFolder, File scratchFolder) {
    this.executable = executable;
    this.workingFolder = workingFolder;
    this.scratchFolder = scratchFolder;
  }

  /** That of the binary's artifact for this machine, spelt as for {@code protoc}. */
  public static String classifier() {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    String processor = System.getProperty("os.arch");
    // Windows on Arm runs programs for x86-64.
    boolean isWindows = system.startsWith("windows");
    return (isWindows                         ? "windows"
                   : system.startsWith("mac") ? "osx"
                                              : system.replace(" ", ""))
        + "-"
        + (isWindows || processor.equals("amd64") ? "x86_64"
                : processor.equals("aarch64")     ? "aarch_64"
                                                  : processor);
  }

  /** Fails unless nullrtc could do the job. */
  public Result run(List<String> arguments) {
    try {
      // A repository keeps no permissions.
      if (!executable.isFile() || !executable.canExecute() && !executable.setExecutable(true, false)) {
        throw new Failure(executable + " is not an executable file");
      }
      Path folder = Files.createTempDirectory(Files.createDirectories(scratchFolder.toPath()), "run");
      Path[] files = {folder.resolve("arguments"), folder.resolve("output"), folder.resolve("messages")};
      try {
        return run(arguments, files[0], files[1], files[2]);
      } finally {
        for (Path file : files) {
          Files.deleteIfExists(file);
        }
        Files.delete(folder);
      }
    } catch (IOException e) {
      throw new Failure("cannot run " + executable + ": " + e.getMessage());
    }
  }

  /** As nullrtc and {@code java} read them after an {@code @}. */
  static File writeArguments(File file, List<String> arguments) {
    List<String> quoted = new ArrayList<>();
    arguments.forEach(
        word -> quoted.add('"' + word.replace("\\", "\\\\").replace("\"", "\\\"").replaceAll("\\R", " ") + '"'));
    return Folders.write(file, quoted);
  }

  private Result run(List<String> arguments, Path argumentFile, Path output, Path messages) throws IOException {
    writeArguments(argumentFile.toFile(), arguments);
    Process process = new ProcessBuilder(executable.getPath(), "@" + argumentFile)
                          .directory(workingFolder)
                          .redirectOutput(output.toFile())
                          .redirectError(messages.toFile())
                          .start();
    try {
      Result result = new Result(process.waitFor(), Files.readAllBytes(output), Files.readAllLines(messages));
      if (result.status < 0 || result.status >= CANNOT_DO_THE_JOB) {
        throw new Failure("nullrtc exited with status " + result.status + ":\n" + String.join("\n", result.messages));
      }
      return result;
    } catch (InterruptedException e) {
      process.destroy();
      Thread.currentThread().interrupt();
      throw new Failure("nullrtc was interrupted");
    }
  }
}
