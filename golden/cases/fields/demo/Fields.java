package demo;

import lib.Shared;
import org.jspecify.annotations.NonNull;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.NullUnmarked;
import org.jspecify.annotations.Nullable;

@NullMarked
class Fields {
    static String shared = "";
    String open;
    @Nullable String free;
    private String hidden;

    void write(@Nullable String value) {
        open = value;
    }

    void chained(@Nullable String value) {
        free = open = value;
    }

    static void writeStatic() {
        shared = null;
    }

    static void writeLibrary() {
        new Shared().text = null;
    }

    static void writeUnannotated() {
        new Shared.Plain().text = null;
    }

    @NullUnmarked
    void ownClassUnchecked() {
        open = null;
    }

    @Nullable Object readOpen() {
        return open.trim();
    }

    @Nullable String handOn() {
        return open; // explain: set late
    }

    @Nullable Object readHidden() {
        return hidden; // explain: not checked ... private or final
    }

    static @Nullable Object readLibrary() {
        return new Shared().fixed;
    }

    static @Nullable Object readInherited() {
        return new Shared() {}.text;
    }

    static @Nullable Object readUnannotated() {
        return new Shared.Plain().text;
    }

    class Nestmate {
        void write() {
            hidden = null;
        }
    }

    static class Initializer {
        static final String NAME = System.getProperty("no.such.key");
    }
}

class Unchecked {
    @NonNull String promised = "";

    void writeOwn() {
        promised = null;
    }

    static void write(Fields fields) {
        fields.open = null; // explain: only --mode global
    }

    static Object read(Fields fields) {
        return fields.open;
    }
}
