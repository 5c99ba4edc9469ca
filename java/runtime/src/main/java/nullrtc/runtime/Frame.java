package nullrtc.runtime;

/** A frame of the current stack, knowing only what a stack trace tells. {@link CallStack} may know more. */
class Frame {
  final StackTraceElement place;

  Frame(StackTraceElement element) {
    // Drops the loader and module, so that frames which the log cannot tell apart are equal.
    place = new StackTraceElement(
        element.getClassName(), element.getMethodName(), element.getFileName(), element.getLineNumber());
  }

  final String className() {
    return place.getClassName();
  }

  final String methodName() {
    return place.getMethodName();
  }

  /** The class that declares the method, or null if it is unknown. */
  Class<?> owner() {
    try {
      return Class.forName(className(), false, Thread.currentThread().getContextClassLoader());
    } catch (ClassNotFoundException | LinkageError | SecurityException e) {
      return null;
    }
  }

  /** The method's descriptor, or null if it is unknown. */
  String descriptor() {
    return null;
  }
}
