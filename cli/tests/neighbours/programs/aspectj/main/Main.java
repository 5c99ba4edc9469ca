package app;

import org.aspectj.lang.ProceedingJoinPoint;
import org.aspectj.lang.annotation.*;
import org.jspecify.annotations.Nullable;

public class Main {
  @Aspect
  public static class Tracing {
    @Around("execution(* app.Main.Till.*(..))")
    public @Nullable Object trace(ProceedingJoinPoint call) throws Throwable {
      System.out.println(call.getSignature().getName());
      try {
        return call.proceed();
      } catch (IllegalArgumentException swallowed) {
        return null;
      }
    }
  }

  static class Till {
    void open() {}

    @Nullable String coupon(@Nullable String code) {
      return code;
    }

    String price(String amount) {
      return Integer.parseInt(amount) + " EUR";
    }
  }

  public static void main(String[] arguments) {
    var till = new Till();
    till.open();
    System.out.println(till.coupon(null) + " " + till.price("3"));
  }
}
