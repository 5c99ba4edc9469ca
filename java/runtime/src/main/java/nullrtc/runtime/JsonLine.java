package nullrtc.runtime;

import java.util.Locale;

/** Writes a violation in the log's format, which {@code nullrtc report} reads. */
final class JsonLine {
  private JsonLine() {}

  static String of(Violation violation) {
    return "{\"format\":1"
        + ",\"kind\":" + string(violation.kind()) + ",\"message\":" + string(violation.message())
        + ",\"site\":" + frame(violation.site()) + ",\"blame\":" + frame(violation.blame())
        + ",\"owner\":" + string(violation.owner.name().toLowerCase(Locale.ROOT)) + optional("jar", violation.jar)
        + (violation.isLearnt ? ",\"learnt\":true" : "")
        + (violation.test == null ? "" : ",\"test\":" + frame(violation.test))
        + (violation.cause == null ? "" : ",\"cause\":" + frame(violation.cause))
        + (violation.key == null ? "" : ",\"key\":" + key(violation.key)) + "}";
  }

  private static String key(SiteKey key) {
    String promise = member(key.promiseClass(), key.promiseMember(), key.promiseDescriptor()) + "}";
    return member(key.holderClass(), key.member(), key.descriptor()) + (key.isInLambda() ? ",\"lambda\":true" : "")
        + (key.isOverloaded() ? ",\"overloaded\":true" : "") + ",\"value\":" + string(key.value())
        + optional("of", key.valueClass()) + optional("name", key.valueName()) + optional("path", key.path())
        + (key.promiseClass().isEmpty() ? "" : ",\"promise\":" + promise) + "}";
  }

  /** Without the closing brace. */
  private static String member(String className, String member, String descriptor) {
    return "{\"class\":" + string(className) + ",\"member\":" + string(member)
        + ",\"descriptor\":" + string(descriptor);
  }

  private static String optional(String name, String value) {
    return value == null || value.isEmpty() ? "" : ",\"" + name + "\":" + string(value);
  }

  private static String frame(StackTraceElement frame) {
    return "{\"class\":" + string(frame.getClassName()) + ",\"method\":" + string(frame.getMethodName())
        + ",\"file\":" + (frame.getFileName() == null ? "null" : string(frame.getFileName()))
        + ",\"line\":" + (frame.getLineNumber() < 0 ? "null" : Integer.toString(frame.getLineNumber())) + "}";
  }

  private static String string(String text) {
    StringBuilder json = new StringBuilder("\"");
    for (int codePoint : text.codePoints().toArray()) {
      if (codePoint == '"' || codePoint == '\\') {
        json.append('\\').append((char) codePoint);
      } else if (needsEscape(codePoint)) {
        json.append(String.format("\\u%04x", codePoint));
      } else {
        json.appendCodePoint(codePoint);
      }
    }
    return json.append('"').toString();
  }

  /** UTF-8 cannot hold a lone surrogate, and some readers split lines at Unicode's separators. */
  private static boolean needsEscape(int codePoint) {
    int type = Character.getType(codePoint);
    return type == Character.CONTROL || type == Character.SURROGATE || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR;
  }
}
