package nullrtc.runtime.internal;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Which check failed, as data. {@code ir/src/site.rs} describes the encoding. An absent part is empty. */
final class SiteKey {
  private static final int PARTS = 13;
  private static final Map<String, SiteKey> KNOWN = new ConcurrentHashMap<>();

  private final String encoded;
  private final String[] parts;

  private SiteKey(String encoded) {
    this.encoded = encoded;
    String[] given = encoded.split("\\.", -1);
    parts = Arrays.copyOf(given, PARTS);
    Arrays.fill(parts, Math.min(given.length, PARTS), PARTS, "");
  }

  static SiteKey of(String encoded) {
    SiteKey key = KNOWN.get(encoded);
    if (key == null) {
      key = new SiteKey(encoded);
      KNOWN.put(encoded, key);
    }
    return key;
  }

  String encoded() {
    return encoded;
  }

  String kind() {
    return parts[0];
  }

  String holderClass() {
    return className(1);
  }

  String member() {
    return parts[2];
  }

  String descriptor() {
    return parts[3];
  }

  boolean isInLambda() {
    return parts[4].contains("L");
  }

  boolean isOverloaded() {
    return parts[4].contains("O");
  }

  /** Whether the options with which its class was built say that it is the program's own. */
  boolean isOwn() {
    return parts[4].contains("M");
  }

  String value() {
    return parts[5];
  }

  String valueClass() {
    return className(6);
  }

  String valueName() {
    return parts[7];
  }

  String promiseClass() {
    return className(8);
  }

  String promiseMember() {
    return parts[9];
  }

  String promiseDescriptor() {
    return parts[10];
  }

  /** For a bridge, the class whose method it calls. */
  String inheritedFrom() {
    return className(11);
  }

  /** Which part of the promise's types is meant. */
  String path() {
    return parts[12];
  }

  /** As in the table of {@code ir/src/kind.rs}. */
  boolean blamesCaller() {
    return value().equals("parameter") || kind().equals("boundary-receiver-use");
  }

  boolean blamesInherited() {
    return kind().equals("bridge-return") && !inheritedFrom().isEmpty();
  }

  /**
   * Whether the key leaves the site or the blame open. Lambdas share their method's, and constructors their class's.
   */
  boolean dependsOnStack() {
    return blamesCaller() || isInLambda() || descriptor().isEmpty();
  }

  /** How the checked value gets to the check. */
  Site.Step step() {
    boolean isWrite = kind().endsWith("-write") || kind().endsWith("-store");
    switch (value()) {
      case "parameter":
        return Site.Step.PARAMETER;
      case "return":
        return Site.Step.RETURN;
      case "result":
        return Site.Step.RESULT;
      case "argument":
        return Site.Step.ARGUMENT;
      case "field":
        return isWrite ? Site.Step.FIELD_WRITE : Site.Step.FIELD_READ;
      case "element":
        return isWrite ? Site.Step.ELEMENT_WRITE : Site.Step.ELEMENT_READ;
      default:
        return Site.Step.LOCAL;
    }
  }

  /** The field or the called method, as a {@link Site} names it. */
  String memberOfValue() {
    return parts[6].isEmpty() ? "" : parts[6] + "." + valueName().split("/")[0];
  }

  int parameterIndex() {
    return Integer.parseInt(valueName());
  }

  int parameterCount() {
    String parameters = descriptor().substring(0, descriptor().indexOf(')') + 1);
    return parameters.replaceAll("L[^;]*;", "L").replaceAll("[(\\[)]", "").length();
  }

  private String className(int part) {
    return parts[part].replace('/', '.');
  }
}
