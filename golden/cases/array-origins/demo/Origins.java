package demo;

import java.util.Objects;
import org.jspecify.annotations.NonNull;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

@NullMarked
class Origins {
    String[] bound = new String[1];
    @Nullable String[] free = new String[1];

    String[] give() {
        return bound;
    }

    @Nullable Object field() {
        return bound[0];
    }

    @Nullable Object call() {
        return give()[0];
    }

    @Nullable Object localAndCast() {
        Object held = bound;
        return ((String[]) held)[0];
    }

    void duplicated() {
        bound[0] += "x";
    }

    void forEach() {
        for (String each : bound) {
            Objects.hash(each);
        }
    }

    @Nullable Object pathsAgree(boolean first) {
        return (first ? bound : give())[0];
    }

    @Nullable Object pathsDiffer(boolean first) {
        return (first ? bound : free)[0];
    }

    @Nullable Object changesInLoop() {
        String[] current = {"a"};
        Object last = "";
        for (int turn = 0; turn < 2; turn++) {
            last = current[0];
            current = free;
        }
        return last == "" ? "" : null;
    }

    void freedByLocal() {
        @Nullable String[] view = bound;
        view[0] = null;
    }

    void freedByLocalInBranches(boolean first) {
        @Nullable String[] view;
        if (first) {
            view = bound;
        } else {
            view = give();
        }
        view[0] = null;
    }

    void freedByCast() {
        ((@Nullable String[]) bound)[0] = null;
    }

    void freedByWideningCast() {
        ((@Nullable Object[]) give())[0] = null;
    }

    void freedByNarrowingCast(Object[] all) {
        ((@Nullable String[]) all)[0] = null;
    }

    void freedByCastOfChoice(boolean first) {
        ((@Nullable String[]) (first ? bound : give()))[0] = null;
    }

    void freedByCastInOneBranch(boolean first) {
        (first ? (@Nullable String[]) bound : give())[0] = null;
    }

    void freedByCastThenHeld() {
        var view = (@Nullable String[]) bound;
        view[0] = null;
    }

    void freedByCastOfParameter(String[] all) {
        int unrelated = all.length;
        ((@Nullable String[]) all)[0] = null;
    }

    void freedByLoopVariable(String[][] rows) {
        for (@Nullable String[] row : rows) {
            row[0] = null;
        }
    }

    void freedByPattern(Object[] all) {
        if (all instanceof @Nullable String[] view) {
            view[0] = null;
        }
    }

    void freedInLambda() {
        @Nullable String[] view = bound;
        Runnable clear = () -> view[0] = null;
        clear.run();
    }

    @Nullable Object fresh() {
        String[] made = new String[1];
        return made[0]; // explain: its elements start unset
    }

    @Nullable Object freshAnnotated() {
        @NonNull String[] made = new String[1];
        return made[0];
    }

    @Nullable Object freshNullable() {
        @Nullable String[] made = {null};
        return made[0];
    }

    @Nullable Object copy() {
        return bound.clone()[0];
    }

    @Nullable Object reassignedParameter(String[] all) {
        all = new String[1];
        return all[0];
    }

    void castInFinally(String[] all, boolean early) {
        try {
            if (early) {
                return;
            }
        } finally {
            ((@Nullable String[]) all)[0] = null;
        }
    }
}
