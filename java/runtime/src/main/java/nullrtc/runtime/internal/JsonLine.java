package nullrtc.runtime.internal;

import java.util.Locale;

/** Writes the facts of a violation in the log's format, which {@code report/src/log/entry.rs} reads. */
public final class JsonLine {
  private static final String START = "{\"format\":2,";

  private JsonLine() {}

  static String of(Trail trail, boolean isLearnt) {
    return CallStack.inspect(frames -> {
      Class<?> holder = frames.site().type();
      return START + breach(trail.breach) + (isLearnt ? ",\"learnt\":true" : "") + test(frames) + ",\"trail\":["
          + steps(trail, true, holder == null ? null : holder.getClassLoader()) + "]}";
    });
  }

  /** A null that has broken a promise is about to crash at {@code place}. */
  static String ofCrash(Trail trail, StackTraceElement place) {
    return START + "\"crash\":" + frame(place) + "}" + trail(trail) + "}";
  }

  /** A {@code NullPointerException} has led to {@code failure}. Each of the others may be null. */
  static String ofFailure(Throwable failure, StackTraceElement place, StackTraceElement callee, Trail trail) {
    return START + "\"failure\":" + string(failure.getClass().getName())
        + (place == null ? "" : ",\"crash\":" + frame(place) + "}")
        + (callee == null ? "" : ",\"callee\":" + frame(callee) + "}") + test(CallStack.of(failure))
        + (trail == null ? "" : trail(trail)) + "}";
  }

  private static String trail(Trail trail) {
    return ",\"trail\":[" + steps(trail, false, Thread.currentThread().getContextClassLoader()) + "]";
  }

  static String ofLoss(String why, boolean isOfTests) {
    return START + "\"lost\":" + string(why) + (isOfTests ? ",\"owner\":\"test\"}" : "}");
  }

  private static String breach(Breach breach) {
    return "\"kind\":" + string(breach.kind()) + ",\"message\":" + string(breach.message)
        + ",\"site\":" + place(breach.site, false) + ",\"blame\":" + place(breach.blame, true)
        + (breach.caller == null ? "" : ",\"caller\":" + place(breach.caller, true)) + ",\"key\":" + key(breach.key);
  }

  private static String test(Frames frames) {
    StackTraceElement frame = RunningTests.frameOfTest(frames);
    RunningTests.Name name = RunningTests.current();
    return (frame == null ? "" : ",\"test\":" + frame(frame) + "}")
        + (name == null ? ""
                        : ",\"test_name\":{\"class\":" + string(name.className) + ",\"method\":" + string(name.method)
                    + optional("title", name.title) + "}");
  }

  /** The oldest first. What the last one broke stands at the top of the line. */
  private static String steps(Trail trail, boolean isLast, ClassLoader loader) {
    Site site = trail.site;
    return (trail.earlier == null ? "" : steps(trail.earlier, false, loader) + ",") + "{\"step\":" + word(site.step)
        + ",\"at\":" + frame(site.place()) + ",\"code\":" + word(site.code) + "}"
        + optional("of",
            site.step == Site.Step.PARAMETER || site.step == Site.Step.CAPTURE ? "" : site.member.replace('/', '.'))
        + (site.promise == Site.Promise.SILENT ? "" : ",\"promise\":" + word(site.promise))
        + optional("promiser", codeOf(site.promiser, loader)) + (site.guardKey == null ? "" : ",\"guarded\":true")
        + (trail.breach == null
                ? ""
                : optional("descriptor", site.descriptor) + ",\"position\":[" + site.index + "," + site.count + "]")
        + (site.isObserved ? "" : ",\"unfollowed\":true") + (trail.skips ? ",\"skips\":true" : "")
        + (trail.isGuess ? ",\"guess\":true" : "")
        + (isLast || trail.breach == null ? "" : ",\"broke\":{" + breach(trail.breach) + "}") + "}";
  }

  private static String codeOf(String className, ClassLoader loader) {
    if (className.isEmpty()) {
      return "";
    }
    Frame declarer = new Frame(new StackTraceElement(className.replace('/', '.'), "", null, -1)) {
      @Override
      ClassLoader loader() {
        return loader;
      }
    };
    return declarer.code().name().toLowerCase(Locale.ROOT);
  }

  private static String word(Enum<?> constant) {
    return string(constant.name().toLowerCase(Locale.ROOT).replace('_', '-'));
  }

  private static String place(Place place, boolean isBlamed) {
    return frame(place.element) + ",\"code\":" + word(place.code) + optional("jar", place.jar)
        + optional("descriptor", isBlamed ? place.descriptor : null) + optional("within", place.within) + "}";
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

  /** Without the closing brace. */
  private static String frame(StackTraceElement frame) {
    return "{\"class\":" + string(frame.getClassName()) + ",\"method\":" + string(frame.getMethodName())
        + ",\"file\":" + (frame.getFileName() == null ? "null" : string(frame.getFileName()))
        + ",\"line\":" + (frame.getLineNumber() < 0 ? "null" : Integer.toString(frame.getLineNumber()));
  }

  /** With its quotes. Public for the agent. */
  public static String string(String text) {
    StringBuilder json = new StringBuilder("\"");
    for (int at = 0, codePoint; at < text.length(); at += Character.charCount(codePoint)) {
      codePoint = text.codePointAt(at);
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
