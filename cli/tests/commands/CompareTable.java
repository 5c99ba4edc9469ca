import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;

/** Prints each part of the table that this JDK does not declare so, own or inherited. */
public class CompareTable {
    public static void main(String[] args) throws Exception {
        Set<String> declared = new HashSet<>();
        String owner = "";
        for (String line : Files.readAllLines(Path.of(args[0]))) {
            if (line.isBlank() || line.startsWith("#")) {
                continue;
            }
            String[] words = (line.trim() + " ").split(" ", -1);
            String signature = words[1].replaceAll("(?<=[LT\\[])0", "");
            if (line.startsWith(" ")) {
                // The bounds of a method's own variables say nothing of null.
                signature = signature.substring(signature.indexOf('('));
                if (!declared.contains(words[0] + signature)) {
                    System.out.println(owner + " has no " + line.trim());
                }
                continue;
            }
            owner = words[0];
            declared.clear();
            try {
                Class<?> type = Class.forName(owner.replace('/', '.'));
                collect(type, Map.of(), declared);
                String rest = signature.substring(parameters(type).length());
                for (String supertype : declared) {
                    rest = supertype.startsWith("L") ? rest.replace(supertype, "") : rest;
                }
                if (!signature.startsWith(parameters(type)) || !rest.isEmpty()) {
                    System.out.println(owner + " is no " + rest);
                }
            } catch (ClassNotFoundException e) {
                System.out.println("there is no " + owner);
            }
        }
    }

    static String parameters(Class<?> type) {
        String all = Stream.of(type.getTypeParameters())
                .map(it -> it.getName() + ":" + spell(it.getBounds()[0], Map.of()))
                .collect(Collectors.joining());
        return all.isEmpty() ? "" : "<" + all + ">";
    }

    /** Adds the methods and supertypes of a class, with the arguments that stand for its variables. */
    static void collect(Class<?> type, Map<Type, String> bound, Set<String> into) {
        for (Method method : type.getDeclaredMethods()) {
            into.add(method.getName() + "(" + spellAll(method.getGenericParameterTypes(), bound) + ")"
                    + spell(method.getGenericReturnType(), bound));
        }
        Stream.concat(Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces())).forEach(above -> {
            into.add(spell(above, bound));
            Map<Type, String> inner = new HashMap<>();
            Class<?> raw = (Class<?>) (above instanceof ParameterizedType it ? it.getRawType() : above);
            for (int i = 0; above instanceof ParameterizedType it && i < raw.getTypeParameters().length; i++) {
                inner.put(raw.getTypeParameters()[i], spell(it.getActualTypeArguments()[i], bound));
            }
            collect(raw, inner, into);
        });
    }

    static String spellAll(Type[] types, Map<Type, String> bound) {
        return Stream.of(types).map(it -> spell(it, bound)).collect(Collectors.joining());
    }

    static String spell(Type type, Map<Type, String> bound) {
        if (type instanceof ParameterizedType it) {
            return spell(it.getRawType(), bound).replace(";", "<" + spellAll(it.getActualTypeArguments(), bound) + ">;");
        } else if (type instanceof GenericArrayType it) {
            return "[" + spell(it.getGenericComponentType(), bound);
        } else if (type instanceof WildcardType it && it.getLowerBounds().length > 0) {
            return "-" + spellAll(it.getLowerBounds(), bound);
        } else if (type instanceof WildcardType it) {
            return it.getUpperBounds()[0] == Object.class ? "*" : "+" + spellAll(it.getUpperBounds(), bound);
        }
        return type instanceof Class<?> it ? it.descriptorString() : bound.getOrDefault(type, "T" + type + ";");
    }
}
