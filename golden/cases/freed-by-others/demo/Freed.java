package demo;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.function.Consumer;
import org.jspecify.annotations.*;

@NullMarked
class Freed {
    @interface GeneratedValue {}

    @interface DaggerGenerated {}

    @javax.annotation.Nullable
    @interface Perhaps {}

    interface Lenient {
        void take(@Nullable String word);
    }

    static class Overriding implements Lenient, InvocationHandler, Consumer<@Nullable String> {
        public void take(String word) { String.valueOf(word); }

        public void accept(String word) { String.valueOf(word); }

        public Object invoke(Object proxy, Method method, Object[] arguments) { return String.valueOf(arguments); }
    }

    @NullUnmarked
    static class Unannotated {
        void ignore(String word) {}

        void use(String word) {}
    }

    static class Below extends Unannotated {
        @Override void ignore(String word) {}

        @Override void use(String word) { String.valueOf(word); }
    }

    static class Entity {
        @GeneratedValue Long id;

        Long getId() { return id; }

        void setId(Long id) { this.id = id; }
    }

    @DaggerGenerated
    static class Factory {
        static String make() { return null; }
    }

    static void nicknamed(@Perhaps String word) {}

    static void bytes(@Nullable byte[] all) {}
}
