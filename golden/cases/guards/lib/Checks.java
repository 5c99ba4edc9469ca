package lib;

public class Checks {
    public static void notNull(Object value) {}

    public static @org.jspecify.annotations.NonNull String promised() {
        return null;
    }
}
