package lib;

public class Checks {
    public static void notNull(Object value) {}
}
