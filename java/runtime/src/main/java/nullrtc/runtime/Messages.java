package nullrtc.runtime;

/** Reads the parts of a check's message that the instrumenter promises to keep. */
final class Messages {
  private static final String KIND_START = "nullrtc[";
  private static final String INHERITED_START = "nullrtc[bridge-return]: inherited ";
  private static final String INHERITED_END = " returned null";

  private Messages() {}

  static String kind(String message) {
    int end = message.indexOf(']');
    return message.startsWith(KIND_START) && end >= 0 ? message.substring(KIND_START.length(), end) : "unknown";
  }

  /** The method that a {@code bridge-return} message names, or null for any other message. */
  static StackTraceElement inheritedMethod(String message) {
    int dot = message.lastIndexOf('.');
    if (!message.startsWith(INHERITED_START) || !message.endsWith(INHERITED_END) || dot < 0) {
      return null;
    }
    String className = message.substring(INHERITED_START.length(), dot);
    String method = message.substring(dot + 1, message.length() - INHERITED_END.length());
    return new StackTraceElement(className, method, null, -1);
  }
}
