package nullrtc.runtime;

import java.util.Arrays;

/** Which check failed, as data. {@code ir/src/site.rs} describes the encoding. An absent part is empty. */
final class SiteKey {
  private static final int PARTS = 13;

  private final String encoded;
  private final String[] parts;

  private SiteKey(String encoded, String[] parts) {
    this.encoded = encoded;
    this.parts = parts;
  }

  /** Null for a class whose checks have no keys. */
  static SiteKey parse(String encoded) {
    if (encoded == null) {
      return null;
    }
    String[] given = encoded.split("\\.", -1);
    String[] parts = Arrays.copyOf(given, PARTS);
    Arrays.fill(parts, Math.min(given.length, PARTS), PARTS, "");
    return new SiteKey(encoded, parts);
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

  private String className(int part) {
    return parts[part].replace('/', '.');
  }
}
