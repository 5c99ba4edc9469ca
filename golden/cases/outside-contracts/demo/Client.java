package demo;

@org.jspecify.annotations.NullMarked
class Client {
    static void promised() { String.valueOf(lib.Registry.find("absent")); }

    static void unreviewed() { String.valueOf(lib.Registry.guess("absent")); }
}
