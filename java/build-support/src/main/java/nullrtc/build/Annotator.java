package nullrtc.build;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** Runs {@code nullrtc annotate} on the logs of tests that have learnt. */
public final class Annotator {
  private final Binary binary;
  private final List<File> logs;
  private final Collection<String> sources;
  private final Consumer<String> console;

  /** Logs that do not exist are passed over. {@code sources} are {@link SourceRoots#options}. */
  public Annotator(Binary binary, Collection<File> logs, Collection<String> sources, Consumer<String> console) {
    this.binary = binary;
    this.logs = logs.stream().filter(File::isFile).sorted().collect(toList());
    this.sources = sources;
    this.console = console;
  }

  /** Writes the patch to {@code patch} or, if it {@code writes}, changes the sources. */
  public void annotate(File patch, boolean writes, boolean marks) {
    Folders.delete(patch);
    if (logs.isEmpty()) {
      console.accept("No test ran, so there is nothing to learn from");
      return;
    }
    List<String> arguments = new ArrayList<>(Collections.singleton("annotate"));
    logs.forEach(log -> arguments.add(log.getPath()));
    arguments.addAll(sources);
    arguments.addAll(marks ? Collections.singleton("--mark") : Collections.emptySet());
    arguments.addAll(writes ? Collections.singleton("--write") : Collections.emptySet());
    Binary.Result result = binary.run(arguments);
    if (writes || result.output.length == 0) {
      result.printTo(console);
      return;
    }
    try {
      Files.write(Files.createDirectories(patch.toPath().getParent()).resolve(patch.getName()), result.output);
    } catch (IOException e) {
      throw new Failure("cannot write " + patch + ": " + e);
    }
    result.messages.forEach(console);
    console.accept("Read the patch, and then run: git apply \"" + patch + '"');
  }
}
