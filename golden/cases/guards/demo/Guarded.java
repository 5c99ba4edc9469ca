package demo;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.*;

@NullMarked
class Guarded {
    String kept = "";

    static void required(String name) {
        Objects.requireNonNull(name, "name"); // explain: method-parameter ... tests the value itself
    }

    static void handedOn(String name) {
        required(name);
    }

    static String withFallback(String name) {
        return orEmpty(name);
    }

    static boolean optional(String name) {
        return Optional.ofNullable(name).isPresent();
    }

    static void byName(String name) {
        lib.Checks.notNull(name);
    }

    static boolean inLambda(String name) {
        Supplier<Boolean> isAbsent = () -> name == null;
        return isAbsent.get();
    }

    static String printed(String name) {
        return String.valueOf(name);
    }

    static boolean matched(Object any) {
        return any instanceof String;
    }

    void testedAndStored(String name) {
        kept = name == null ? name : name.trim();
    }

    void close() {
        kept = null;
    }

    void clear() {
        kept = null;
    }

    int length() {
        return kept.length();
    }

    static int afterClose() {
        Guarded guarded = new Guarded();
        guarded.close();
        return guarded.length();
    }

    static void onlyHandedOn() {
        keep(1, lib.Checks.promised());
    }

    static void handedOnPastAJoin(boolean flag) {
        keep(1, flag ? lib.Checks.promised() : null);
    }

    private static void keep(int number, @Nullable String text) {}

    private static String orEmpty(@Nullable String text) {
        return text == null ? "" : text;
    }
}
