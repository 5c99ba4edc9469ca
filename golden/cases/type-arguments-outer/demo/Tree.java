package demo;

import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

@NullMarked
class Tree<K extends @Nullable Object> {
    final K root;

    Tree(K root) {
        this.root = root;
    }

    class Cursor {
        K key() {
            return root;
        }

        void seek(K key) {}

        Cursor next() {
            return this;
        }

        class Mark {
            K key() {
                return root;
            }
        }
    }

    class Reverse extends Cursor {}

    class Entry<V extends @Nullable Object> {
        V value;

        Entry(V value) {
            this.value = value;
        }

        K key() {
            return root;
        }
    }

    /** Its K hides the tree's. */
    class Index<K extends @Nullable Object> {
        K key;

        Index(K key) {
            this.key = key;
        }
    }

    Cursor first() {
        return new Cursor();
    }
}

/** A type path takes a step to reach Plot, and none to reach Bed. */
@NullMarked
class Garden {
    class Plot<A extends @Nullable Object> {
        class Row<B extends @Nullable Object> {
            A a;
            B b;

            Row(A a, B b) {
                this.a = a;
                this.b = b;
            }
        }
    }

    static class Bed<A extends @Nullable Object> {
        class Row<B extends @Nullable Object> {
            A a;
            B b;

            Row(A a, B b) {
                this.a = a;
                this.b = b;
            }
        }
    }
}
