package nullrtc.runtime;

/** Stands in for the site key of a stored class that has none, by the wording that such classes hold. */
final class Messages {
  private static final String KIND_START = "nullrtc[";
  private static final String INHERITED_START = "nullrtc[bridge-return]: inherited ";
  private static final String INHERITED_END = " returned ";

  private Messages() {}

  static String kind(String message) {
    int end = message.indexOf(']');
    return message.startsWith(KIND_START) && end >= 0 ? message.substring(KIND_START.length(), end) : "unknown";
  }

  /** The method that a {@code bridge-return} message names, or null for any other message. */
  static StackTraceElement inheritedMethod(String message) {
    int end = message.lastIndexOf(INHERITED_END);
    int dot = message.lastIndexOf('.', end);
    if (!message.startsWith(INHERITED_START) || dot < INHERITED_START.length()) {
      return null;
    }
    String className = message.substring(INHERITED_START.length(), dot);
    String method = message.substring(dot + 1, end);
    return new StackTraceElement(className, method, null, -1);
  }
}
