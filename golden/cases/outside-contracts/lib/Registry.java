package lib;

public class Registry {
    public static String find(String key) { return null; }

    public static String guess(String key) { return null; }
}
