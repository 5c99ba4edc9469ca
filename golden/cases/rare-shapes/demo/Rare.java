package demo;

import org.jspecify.annotations.*;

@NullMarked
class Rare {
    interface Task<T> {
        T result();
    }

    interface Strict {
        void take(String word);
    }

    interface Lenient {
        void take(@Nullable String word);
    }

    static String resultOf(Task<Void> task) {
        return String.valueOf(task.result());
    }

    static Lenient strictFirst() {
        return (Strict & Lenient) word -> {};
    }

    static Lenient lenientFirst() {
        return (Lenient & Strict) word -> {};
    }

    static void matched(Object[] all) {
        if (all instanceof @Nullable String[] words) {
            words[0] = null;
        }
    }

    @SuppressWarnings("unchecked")
    static <T extends @Nullable Object> void fresh(T value) {
        T[] all = (T[]) new Object[1];
        all[0] = value;
    }
}
