package app;

import dagger.*;
import dagger.Module;
import java.util.Optional;
import javax.annotation.Nullable;
import javax.inject.*;

public class Main {
  @Singleton
  static class Kettle {
    final @Nullable String brand;
    @Inject Lazy<StringBuilder> journal;

    @Inject
    Kettle(@Nullable String brand) {
      this.brand = brand;
    }
  }

  @Module
  interface Parts {
    @BindsOptionalOf
    Thread worker();

    @Provides
    static @Nullable String brand() {
      return null;
    }

    @Provides
    static StringBuilder journal() {
      return new StringBuilder("boiling");
    }

    @Provides
    static CharSequence owner() {
      return System.getProperty("owner");
    }
  }

  @Singleton
  @Component(modules = Parts.class)
  interface Kitchen {
    Kettle kettle();

    Optional<Thread> worker();

    CharSequence owner();
  }

  public static void main(String[] arguments) {
    Kitchen kitchen = DaggerMain_Kitchen.create();
    System.out.println(kitchen.kettle().journal.get() + " " + kitchen.kettle().brand + " " + kitchen.worker());
  }
}
