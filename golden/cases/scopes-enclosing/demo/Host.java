package demo;

import java.util.function.Supplier;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.NullUnmarked;

class Host {
    interface Sink {
        void take(String s);
    }

    @NullMarked
    static Sink anonymous() {
        return new Sink() {
            public void take(String s) { String.valueOf(s); }
        };
    }

    @NullMarked
    static Sink inNestedLambdas() {
        Supplier<Supplier<Sink>> make = () -> () -> new Sink() {
            public void take(String s) { String.valueOf(s); }
        };
        return make.get().get();
    }

    static Sink overload(int unmarked) {
        Supplier<Sink> make = () -> new Sink() {
            public void take(String s) { String.valueOf(s); }
        };
        return make.get();
    }

    @NullMarked
    static Sink overload(long marked) {
        Supplier<Sink> make = () -> new Sink() {
            public void take(String s) { String.valueOf(s); }
        };
        return make.get();
    }

    @NullMarked
    static void memberOfLocal() {
        class Local {
            class Member {
                void take(String s) { String.valueOf(s); }
            }
        }
        new Local().new Member().take(null);
    }

    final Sink fromInitializer = new Sink() {
        public void take(String s) { String.valueOf(s); }
    };

    final Supplier<Sink> fromInitializersLambda = () -> new Sink() {
        public void take(String s) { String.valueOf(s); }
    };

    final Supplier<String> readsInInitializer = () -> new Broken().text;

    @NullMarked
    Host() {}

    Host(int unmarked) {}
}

@NullMarked
class Marked {
    @NullUnmarked
    static Supplier<String> unmarkedLambda() {
        return () -> new Broken().text;
    }

    static Supplier<String> markedLambda() {
        return () -> new Broken().text;
    }

    static final Host.Sink STATIC = new Host.Sink() {
        public void take(String s) { String.valueOf(s); }
    };

    @NullUnmarked
    static Host.Sink unmarkedAnonymous() {
        Supplier<Host.Sink> make = () -> new Host.Sink() {
            public void take(String s) { String.valueOf(s); }
        };
        return make.get();
    }
}

@NullMarked
class Broken {
    String text;
}
