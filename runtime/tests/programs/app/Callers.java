package app;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.Consumer;
import nullrtc.runtime.Checks;

/** Passes null along every kind of detour. Each line that deserves the blame says so. */
public class Callers {
  public static void main(String[] args) throws Throwable {
    take(null); // blamed
    Consumer<String> reference = Callers::take;
    reference.accept(null); // blamed
    Consumer<String> lambda = value -> take(value); // blamed
    lambda.accept(null);
    Callers.class.getMethod("take", String.class).invoke(null, (Object) null); // blamed
    MethodType type = MethodType.methodType(void.class, String.class);
    MethodHandles.lookup().findStatic(Callers.class, "take", type).invokeWithArguments((Object) null); // blamed
    Secret secret = new Secret(null); // blamed
    secret.take(null); // blamed
    Consumer<String> bridged = new Recursive();
    bridged.accept(null); // blamed
    bridged.accept("recur");
    Consumer<String> inheriting = new Inheriting();
    inheriting.accept(null); // blamed
    new Overloaded().accept(1);
    new Delegating().accept("");
  }

  public static void take(String value) {
    nullrtc$check(value, "method-parameter", "take");
  }

  static class Secret {
    private Secret(String value) {
      nullrtc$check(value, "method-parameter", "synthetic constructor");
    }

    private void take(String value) {
      nullrtc$check(value, "method-parameter", "accessor");
    }
  }

  static class Recursive implements Consumer<String> {
    @Override
    public void accept(String value) {
      nullrtc$check(value, "override-parameter", "recursive");
      if (value != null) {
        accept(null); // blamed
      }
    }
  }

  static class Overloaded implements Consumer<String> {
    void accept(int number) {
      accept(null); // blamed
    }

    @Override
    public void accept(String value) {
      nullrtc$check(value, "method-parameter", "overloaded");
    }
  }

  static class Base {
    public void accept(String value) {
      nullrtc$check(value, "bridge-parameter", "inherited");
    }
  }

  static class Inheriting extends Base implements Consumer<String> {}

  static class Delegating extends Base implements Consumer<String> {
    @Override
    public void accept(String value) {
      super.accept(null); // blamed
    }
  }

  /** Named like the helpers that nullrtc adds, so that its caller is the site. */
  static void nullrtc$check(String value, String kind, String what) {
    Checks.nonNull(value, "nullrtc[" + kind + "]: " + what, kind + ".app/Callers.take.(Ljava/lang/String;)V..parameter..0");
  }
}
