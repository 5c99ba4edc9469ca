package nullrtc.runtime.internal;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A place that a null can pass. {@code ir/src/observation.rs} describes its parts, and the order of the constants. */
final class Site {
  enum Step {
    LITERAL,
    ARGUMENT,
    PARAMETER,
    RETURN,
    RESULT,
    FIELD_WRITE,
    FIELD_READ,
    ELEMENT_WRITE,
    ELEMENT_READ,
    CAPTURE,
    LOCAL,
    GIVEN,
    OPENED,
    OUTSIDE
  }

  enum Promise { SILENT, NON_NULL, NULLABLE, VARIABLE }

  static final int CHECKED = 1;
  static final int INITIALIZED = 1 << 1;
  static final int CALLS_BACK = 1 << 2;
  static final int KEY = 1 << 3;
  static final int REPLACES = 1 << 4;
  static final int REMOVES = 1 << 5;
  static final int FRESH = 1 << 6;
  static final int VIEW = 1 << 7;
  static final int LASTING = 1 << 8;
  static final int LATER = 1 << 9;
  static final int TEST_STARTS = 1 << 10;
  static final int TEST_ENDS = 1 << 11;
  static final int TEST_STATUS = 1 << 12;
  static final int MADE_BY_TOOL = 1 << 13;
  static final int COPIED_BY_TOOL = 1 << 14;
  static final int FAILURE = 1 << 15;
  static final int REFUSES = 1 << 16;
  static final int ANSWERS = 1 << 17;

  private static final Code[] CODES = {Code.MAIN, Code.TEST, Code.TOOL};
  private static final int PARTS = 14;
  /** By their text, so a class that is loaded again and again adds none. */
  private static final Map<String, Site[]> TABLES = new ConcurrentHashMap<>();

  final Step step;
  final Code code;
  /** With dots. Like the other texts, it is empty if it is not known. */
  final String className;
  final String method;
  final String descriptor;
  final String file;
  final int line;
  final int offset;
  /** Where the value that comes in here is dereferenced at once, or 0. */
  final int crashLine;
  /** The field or the called method, after its class. */
  final String member;
  /** The same, without the class. */
  final String name;
  final int index;
  final int count;
  final Promise promise;
  final String promiser;
  /** Null unless the site is a guarded parameter, or an argument that a test double may get. */
  final String guardMessage;
  final String guardKey;
  /** Whether it belongs to an observation. Any other stands for a check or a caller in code that is not followed. */
  final boolean isObserved;
  /** For a return from what may be a task: all the tasks of its class. It is null elsewhere. */
  final Callback callbackOfClass;
  private final int traits;
  private final String function;

  /** The site from which the JDK is known to relay nulls to this parameter. */
  Site trustedSource;
  /** Made at its first use, like the next two. */
  Fields.Cell cell;
  private Callback callback;
  private Callback given;
  final Successors successors = new Successors(this);

  private Site(String[] header, String[] parts) {
    className = header[0].replace('/', '.');
    method = header[1];
    descriptor = header[2];
    file = header[3];
    step = Step.values()[Integer.parseInt(parts[0])];
    code = CODES[Integer.parseInt(parts[1])];
    line = Integer.parseInt(parts[2]);
    offset = Integer.parseInt(parts[3]);
    index = Integer.parseInt(parts[4]);
    count = Integer.parseInt(parts[5]);
    promise = Promise.values()[Integer.parseInt(parts[6])];
    traits = Integer.parseInt(parts[7]);
    crashLine = Integer.parseInt(parts[8]);
    member = parts[9];
    name = member.substring(member.lastIndexOf('.') + 1).intern();
    promiser = parts[10];
    function = parts[11];
    guardMessage = parts[12].isEmpty() ? null : parts[12];
    guardKey = parts[13].isEmpty() ? null : parts[13];
    boolean mayBeTask = method.startsWith("lambda$") || method.equals("call") || method.equals("get");
    callbackOfClass = step == Step.RETURN && mayBeTask ? Callback.named(className) : null;
    isObserved = true;
  }

  /** For a check that no observation precedes if there is a {@code key}, and else for a caller. */
  Site(Step step, Code code, StackTraceElement place, SiteKey key) {
    this.step = step;
    this.code = code;
    className = place.getClassName();
    method = place.getMethodName();
    file = place.getFileName() == null ? "" : place.getFileName();
    line = Math.max(0, place.getLineNumber());
    member = key == null ? "" : key.memberOfValue();
    name = key == null || key.isInLambda() ? "" : method.intern();
    index = step == Step.PARAMETER ? key.parameterIndex() : 0;
    count = step == Step.PARAMETER ? key.parameterCount() : 0;
    promise = key == null ? Promise.SILENT : Promise.NON_NULL;
    traits = key == null ? 0 : CHECKED;
    descriptor = key == null ? "" : key.descriptor();
    promiser = function = "";
    guardMessage = guardKey = null;
    offset = crashLine = 0;
    callbackOfClass = null;
    isObserved = false;
  }

  static Site of(String table, int number) {
    Site[] sites = TABLES.get(table);
    return (sites != null ? sites : read(table))[number];
  }

  private static Site[] read(String table) {
    String[] texts = table.split("\u0002");
    String[] header = split(texts[0], 4);
    Site[] sites = new Site[texts.length - 1];
    for (int at = 0; at < sites.length; at++) {
      sites[at] = new Site(header, split(texts[at + 1], PARTS));
    }
    Site[] first = TABLES.putIfAbsent(table, sites);
    return first != null ? first : sites;
  }

  private static String[] split(String text, int count) {
    String[] given = text.split("\u0001");
    String[] parts = Arrays.copyOf(given, count);
    Arrays.fill(parts, Math.min(given.length, count), count, "");
    return parts;
  }

  boolean has(int trait) {
    return (traits & trait) != 0;
  }

  /** The trail of a null that gets here from {@code earlier}, or that starts here if that is null. */
  Trail after(Trail earlier) {
    return successors.of(earlier);
  }

  boolean isInSameCallAs(Site other) {
    return offset == other.offset && line == other.line && method.equals(other.method)
        && className.equals(other.className);
  }

  /** The method that holds this site, as a function that the JDK may call. */
  Callback callback() {
    if (callback == null) {
      callback = Callback.named(
          method.startsWith("lambda$") ? className.replace('.', '/') + "." + method : method + descriptor);
    }
    return callback;
  }

  /** The function that this call is given, or null if it is not known. */
  Callback givenCallback() {
    if (given == null && !function.isEmpty()) {
      given = Callback.named(function);
    }
    return given;
  }

  /** The captured value that this site stores or reads. */
  Callback capture() {
    if (given == null) {
      given = Callback.named(member);
    }
    return given;
  }

  StackTraceElement place() {
    return placeIn(line);
  }

  /** Of the exception that a null gives here. */
  StackTraceElement crashPlace() {
    return placeIn(crashLine != 0 ? crashLine : line);
  }

  private StackTraceElement placeIn(int number) {
    return new StackTraceElement(className, method, file.isEmpty() ? null : file, number == 0 ? -1 : number);
  }
}
