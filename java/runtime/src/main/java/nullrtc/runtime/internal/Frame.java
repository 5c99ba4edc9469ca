package nullrtc.runtime.internal;

import java.net.URL;
import java.security.CodeSource;

/** A frame of a stack, knowing only what a stack trace tells. {@link CallStack} may know more. */
class Frame {
  /** The address of each class's folder or jar. Only platform types, so that no loader is kept alive. */
  private static final ClassValue<String> ROOTS = new ClassValue<String>() {
    @Override
    protected String computeValue(Class<?> type) {
      try {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        URL location = source == null ? null : source.getLocation();
        return location != null ? location.toString() : type.getClassLoader() == null ? "jrt:/java.base" : "";
      } catch (SecurityException e) {
        return "";
      }
    }
  };

  private StackTraceElement place;

  /** Without an element, a subclass supplies it on demand. */
  Frame(StackTraceElement element) {
    place = element == null ? null : plain(element);
  }

  final StackTraceElement place() {
    if (place == null) {
      place = plain(lookUpPlace());
    }
    return place;
  }

  StackTraceElement lookUpPlace() {
    return place;
  }

  String className() {
    return place().getClassName();
  }

  final String methodName() {
    return place().getMethodName();
  }

  /** The class that declares the method, or null if it is unknown. */
  Class<?> type() {
    try {
      return Class.forName(className(), false, loader());
    } catch (ClassNotFoundException | LinkageError | SecurityException e) {
      return null;
    }
  }

  /** The one in which to look for the class. */
  ClassLoader loader() {
    return Thread.currentThread().getContextClassLoader();
  }

  /** The method's descriptor, or null if it is unknown. */
  String descriptor() {
    return null;
  }

  /** The address of the class's folder or jar, or nothing. */
  final String root() {
    Class<?> type = type();
    return type == null ? "" : ROOTS.get(type);
  }

  final Code code() {
    Class<?> type = type();
    String root = type == null ? "" : ROOTS.get(type);
    Code code = Ownership.of(root, className(), type == null ? null : type.getClassLoader());
    // What a tool generates for itself has no root.
    if ((code == Code.LIBRARY || root.isEmpty()) && TestTools.isTool(className())) {
      return Code.TOOL;
    }
    return code == Code.LIBRARY && root.startsWith("jrt:") ? Code.JDK : code;
  }

  /** A class that a library has generated counts as the project's, but has no source. */
  final boolean isFollowed() {
    return place().getFileName() != null && type() != null && code().isProject();
  }

  /** Drops the loader and module, so that frames which the log cannot tell apart are equal. */
  private static StackTraceElement plain(StackTraceElement element) {
    return new StackTraceElement(
        element.getClassName(), element.getMethodName(), element.getFileName(), element.getLineNumber());
  }
}
