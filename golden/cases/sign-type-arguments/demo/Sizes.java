package demo;

import java.util.List;
import org.checkerframework.checker.index.qual.Positive;

class Sizes {
    static int first(List<@Positive Integer> sizes) { return sizes.get(0); }

    static void add(List<@Positive Integer> sizes, int size) { sizes.add(size); }
}
