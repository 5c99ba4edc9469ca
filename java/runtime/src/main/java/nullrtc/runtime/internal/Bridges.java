package nullrtc.runtime.internal;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/**
 * Tells a compiler's bridge from an overload or a recursive call, which has its callee's name too.
 *
 * <p>The synthetic constructor through which a nested class reaches a private one counts as a bridge. In doubt a
 * frame is no bridge: blame that stops a frame early is still next to the culprit, while skipping it would hide it.
 */
final class Bridges {
  /** Name, then descriptor, then whether that is a bridge. Only platform types, so that no loader is kept alive. */
  private static final ClassValue<Map<String, Map<String, Boolean>>> DECLARED =
      new ClassValue<Map<String, Map<String, Boolean>>>() {
        @Override
        protected Map<String, Map<String, Boolean>> computeValue(Class<?> type) {
          try {
            return declaredBy(type);
          } catch (LinkageError | SecurityException e) {
            return Collections.emptyMap(); // A signature may name a class from an absent, optional library.
          }
        }
      };

  private Bridges() {}

  static boolean isBridge(Frame frame, Frame callee) {
    Class<?> owner = frame.methodName().equals(callee.methodName()) ? frame.type() : null;
    Map<String, Boolean> namesakes = owner == null ? null : DECLARED.get(owner).get(frame.methodName());
    if (namesakes == null || !namesakes.containsValue(true)) {
      return false;
    }
    String descriptor = frame.descriptor();
    if (descriptor != null) {
      return namesakes.getOrDefault(descriptor, false);
    }
    int written = Collections.frequency(namesakes.values(), false);
    return written == 0 || (written == 1 && liesAbove(frame, callee));
  }

  /** A bridge has the line of its class's header, so it lies above the method's entry; a recursive call cannot. */
  private static boolean liesAbove(Frame frame, Frame callee) {
    return frame.className().equals(callee.className())
        && frame.place().getLineNumber() < callee.place().getLineNumber();
  }

  private static Map<String, Map<String, Boolean>> declaredBy(Class<?> type) {
    Map<String, Map<String, Boolean>> declared = new HashMap<>();
    for (Method method : type.getDeclaredMethods()) {
      declared.computeIfAbsent(method.getName(), name -> new HashMap<>())
          .put(descriptor(method.getReturnType(), method.getParameterTypes()), method.isBridge());
    }
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      declared.computeIfAbsent("<init>", name -> new HashMap<>())
          .put(descriptor(void.class, constructor.getParameterTypes()), constructor.isSynthetic());
    }
    return declared;
  }

  private static String descriptor(Class<?> returned, Class<?>[] parameters) {
    return MethodType.methodType(returned, parameters).toMethodDescriptorString();
  }
}
