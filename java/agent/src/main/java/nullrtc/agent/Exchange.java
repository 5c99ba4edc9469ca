package nullrtc.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import nullrtc.runtime.internal.Code;

/** What the agent and the helper say about one class. {@code agent/src/protocol.rs} describes the format. */
final class Exchange {
  private static final int UNCHANGED = 0;
  private static final int INSTRUMENTED = 1;
  private static final int QUESTIONS = 2;
  private static final int IN_BARE_PACKAGE = 3;
  private static final Question[] NONE = {};

  private final long loader;
  private final boolean isRedefined;
  private final Code owner;
  private final boolean isTool;
  private final String root;
  private final byte[] bytes;

  List<Long> collectedLoaders;
  /** Those of the last reply, or those foreseen. The next request carries their answers. */
  Question[] questions = NONE;
  /** Null if the class stays as it is. */
  byte[] instrumented;
  boolean isInBarePackage;

  Exchange(long loader, boolean isRedefined, Code owner, boolean isTool, String root, byte[] bytes) {
    this.loader = loader;
    this.isRedefined = isRedefined;
    this.owner = owner;
    this.isTool = isTool;
    this.root = root;
    this.bytes = bytes;
  }

  void writeRequest(DataOutputStream out) throws IOException {
    out.writeLong(loader);
    out.writeBoolean(isRedefined);
    out.writeByte(owner.ordinal());
    out.writeBoolean(isTool);
    write(out, root.getBytes(UTF_8));
    write(out, bytes);
    out.writeInt(questions.length);
    for (Question question : questions) {
      out.writeByte(question.kind);
      write(out, question.root.getBytes(UTF_8));
      write(out, question.name.getBytes(UTF_8));
      write(out, question.foundIn.getBytes(UTF_8));
      write(out, question.found == null ? new byte[0] : question.found);
    }
    out.writeInt(collectedLoaders.size());
    for (long collected : collectedLoaders) {
      out.writeLong(collected);
    }
    out.flush();
  }

  void readReply(DataInputStream in) throws IOException {
    int kind = in.readUnsignedByte();
    if (kind != UNCHANGED && kind != INSTRUMENTED && kind != QUESTIONS && kind != IN_BARE_PACKAGE) {
      throw new IllegalStateException("its reply makes no sense");
    }
    isInBarePackage = kind == IN_BARE_PACKAGE;
    instrumented = kind == INSTRUMENTED ? read(in) : null;
    questions = kind == QUESTIONS ? new Question[in.readInt()] : NONE;
    for (int i = 0; i < questions.length; i++) {
      questions[i] = new Question(in.readUnsignedByte(), new String(read(in), UTF_8), new String(read(in), UTF_8));
    }
  }

  private static void write(DataOutputStream out, byte[] bytes) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static byte[] read(DataInputStream in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }
}
