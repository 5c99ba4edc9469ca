package demo;

import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

@NullMarked
class Uses {
    static String key(Tree<String>.Cursor it) {
        return "is " + it.key();
    }

    static String nullableKey(Tree<@Nullable String>.Cursor it) {
        return "is " + it.key();
    }

    static String unknownKey(Tree<?>.Cursor it) {
        return "is " + it.key();
    }

    static String rawKey(Tree.Cursor it) {
        return "is " + it.key();
    }

    static String twoDeep(Tree<String>.Cursor.Mark it) {
        return "is " + it.key();
    }

    static String inherited(Tree<String>.Reverse it) {
        return "is " + it.key();
    }

    static String chained(Tree<String> it) {
        return "is " + it.first().next().key();
    }

    static String nullableChained(Tree<@Nullable String> it) {
        return "is " + it.first().next().key();
    }

    static String outerOfTwo(Tree<String>.Entry<@Nullable String> it) {
        return "is " + it.key();
    }

    static String innerOfTwo(Tree<String>.Entry<@Nullable String> it) {
        return "is " + it.value;
    }

    static String nullableOuterOfTwo(Tree<@Nullable String>.Entry<String> it) {
        return "is " + it.key();
    }

    static String strictInnerOfTwo(Tree<@Nullable String>.Entry<String> it) {
        return "is " + it.value;
    }

    static String hidden(Tree<String>.Index<@Nullable String> it) {
        return "is " + it.key;
    }

    static String plotA(Garden.Plot<@Nullable String>.Row<String> it) {
        return "is " + it.a;
    }

    static String plotB(Garden.Plot<@Nullable String>.Row<String> it) {
        return "is " + it.b;
    }

    static String bedA(Garden.Bed<@Nullable String>.Row<String> it) {
        return "is " + it.a;
    }

    static String bedB(Garden.Bed<@Nullable String>.Row<String> it) {
        return "is " + it.b;
    }

    static void seek(Tree<String>.Cursor it, @Nullable String key) {
        it.seek(key);
    }
}
