package nullrtc.runtime.internal;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The frames of the current thread outside this library, innermost first.
 *
 * <p>{@code StackWalker} tells overloads apart and costs the same however deep the stack is. It is reached by
 * reflection, because this library also runs on Java 8; there a stack trace stands in for it.
 */
final class CallStack {
  private static final Walker WALKER = Walker.find();

  private CallStack() {}

  /** The frames are valid only while {@code inspector} runs. */
  static <T> T inspect(Function<Frames, T> inspector) {
    if (WALKER != null) {
      T result = WALKER.walk(inspector);
      if (result != null) {
        return result;
      }
    }
    return inspector.apply(of(new Throwable()));
  }

  static Frames of(Throwable thrown) {
    Stream<StackTraceElement> trace = Arrays.stream(thrown.getStackTrace());
    return new Frames(trace.filter(frame -> !isLibrary(frame.getClassName())).map(Frame::new).iterator());
  }

  /** All that is known without a trace. */
  static Frames ofHolder(SiteKey key) {
    return new Frames(
        Stream.of(new Frame(new StackTraceElement(key.holderClass(), key.member(), null, -1))).iterator());
  }

  private static boolean isLibrary(String className) {
    return className.startsWith("nullrtc.runtime.");
  }

  private static final class Walker {
    private final Object stackWalker;
    private final Method walk;
    private final Method toStackTraceElement;
    private final Method getDeclaringClass;
    private final Method getDescriptor;

    /** Null before Java 10, or where a security manager forbids it. */
    static Walker find() {
      try {
        return new Walker();
      } catch (ReflectiveOperationException | SecurityException e) {
        return null;
      }
    }

    private Walker() throws ReflectiveOperationException {
      Class<?> walker = Class.forName("java.lang.StackWalker");
      Class<?> option = Class.forName("java.lang.StackWalker$Option");
      Class<?> frame = Class.forName("java.lang.StackWalker$StackFrame");
      Set<Object> options = new HashSet<>();
      options.add(option.getField("RETAIN_CLASS_REFERENCE").get(null));
      options.add(option.getField("SHOW_REFLECT_FRAMES").get(null));
      stackWalker = walker.getMethod("getInstance", Set.class).invoke(null, options);
      walk = walker.getMethod("walk", Function.class);
      toStackTraceElement = frame.getMethod("toStackTraceElement");
      getDeclaringClass = frame.getMethod("getDeclaringClass");
      getDescriptor = frame.getMethod("getDescriptor");
    }

    @SuppressWarnings("unchecked")
    <T> T walk(Function<Frames, T> inspector) {
      Function<Stream<Object>, T> onFrames = frames
          -> inspector.apply(new Frames(frames.map(this::frame).filter(it -> !isLibrary(it.className())).iterator()));
      return (T) call(walk, stackWalker, onFrames);
    }

    private Frame frame(Object stackFrame) {
      return new Frame(null) {
        @Override
        StackTraceElement lookUpPlace() {
          return (StackTraceElement) call(toStackTraceElement, stackFrame);
        }

        @Override
        String className() {
          return type().getName();
        }

        @Override
        Class<?> type() {
          return (Class<?>) call(getDeclaringClass, stackFrame);
        }

        @Override
        String descriptor() {
          return (String) call(getDescriptor, stackFrame);
        }
      };
    }

    /** Null if the call fails, as {@code getDescriptor} does when a type in it cannot be loaded. */
    private static Object call(Method method, Object receiver, Object... arguments) {
      try {
        return method.invoke(receiver, arguments);
      } catch (IllegalAccessException | InvocationTargetException e) {
        return null;
      }
    }
  }
}
