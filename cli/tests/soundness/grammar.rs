//! The pieces that programs are made of, each with its weight.
//!
//! | hole | becomes |
//! | --- | --- |
//! | `$x`, `$y` | two different variables, each the same throughout the piece |
//! | `$n` | a new name, the same throughout the piece |
//! | `$s` | the program's instance |
//! | `$m` | a call to one of the program's methods |
//! | `$e`, `$c`, `$j` | an expression, a condition, a jump |
//! | `$b` | a block's statements; `$v` with `$n` as a further variable, `$l` inside a loop labelled `$n` |
//! | `$f` | a block's statements, none of them compound, because javac copies a `finally` many times |
//! | `$L` | the body of a lambda whose parameter is `$np` and which captures `$n` |
//!
//! Every statement can complete normally, so no code is unreachable. Checks get a line each where possible, since
//! the pass treats those on one line as copies of a `finally`.

pub(crate) type Pieces = &'static [(u32, &'static str)];

pub(crate) const SIMPLE_STATEMENTS: Pieces = &[
    // Checks that may be elided.
    (14, "$s.solid = $x;"),
    (3, "shared = $e;"),
    (3, "$s.hidden = $x;"),
    (4, "$s.row[World.pick()] = $x;"),
    (8, "try { $s.solid = $x; } catch (NullPointerException $n) { World.caught($n); }"),
    (4, "$s.list.set(World.pick(), $x);"),
    (2, "$s.map.put($x, $y);"),
    // What undoes a proof, or moves it.
    (10, "$x = $e;"),
    (6, "$x = World.maybe();"),
    (5, "$x = $y;"),
    (2, "$x = $y = $e;"),
    (3, "{ @Nullable Object $n = $x; $x = $y; $y = $n; }"),
    (1, "$s.loose = $x;"),
    (2, "World.spoil($s);"),
    (3, "World.mayThrow();"),
    // What proves, and what only looks as if it did.
    (5, "$x.hashCode();"),
    (1, "$x.equals($y);"),
    (1, "$x.equals($x = $e);"),
    (1, "Objects.requireNonNull($x);"),
    (1, "Objects.requireNonNull($x, (String) (World.flip() ? null : \"\"));"),
    (1, "Objects.hashCode($x);"),
    (1, "$s.solid.hashCode();"),
    (1, "$s.loose.hashCode();\n$s.solid = $s.loose;"),
    (1, "World.cells()[0] = $x;"),
    (1, "World.see((String) $x);"),
    (1, "World.see($m);"),
    (2, "if ($x == null) $x = $e;"),
    (4, "if ($c) $j"),
];

pub(crate) const COMPOUND_STATEMENTS: Pieces = &[
    (4, "if ($c) {\n$b}"),
    (4, "if ($c) {\n$b} else {\n$b}"),
    (5, "if ($c) {\n$s.solid = $x;\n} else {\n$s.hidden = $x;\n}"),
    (2, "if ($c) {\n$b$j\n}"),
    (3, "$n: while (World.more()) {\n$l}"),
    (2, "$n: while (World.more() && $c) {\n$l}"),
    (2, "$n: do {\n$l} while (World.more() && $c);"),
    (2, "$x = \"start\";\n$n: for (; World.more(); $x = $y, $y = $e) {\n$s.solid = $x;\n$l}"),
    // Both variables change on the loop's one edge back, each to what the other was.
    (2, "$x = \"start\";\nwhile (World.more()) {\n$s.solid = $x;\n@Nullable Object $n = $x; $x = $y; $y = $n;\n}"),
    (1, "for (Object $n : $s.row) {\n$v}"),
    (1, "for (Object $n : $s.list) {\n$v}"),
    (2, "{\nObject $n = $e;\n$v}"),
    (1, "{\nObject $n;\nif ($c) $n = $e;\nelse $n = $e;\n$v}"),
    (1, "{\nlong $n = World.pick();\nObject[] $nr = $n > 0 ? $s.row : new Object[3];\n$b$x = $nr[0];\n$nr[1] = $y;\n}"),
    (5, "try {\n$b} catch (RuntimeException $n) {\nWorld.caught($n);\n$s.solid = $x;\n$b}"),
    (1, "try {\n$b} catch (IllegalStateException | NullPointerException $n) {\nWorld.caught($n);\n$x = $n;\n$j\n}"),
    (2, "$x = \"start\";\ntry {\n$x = $e;\n$b$x = \"end\";\n} catch (RuntimeException $n) {\nWorld.caught($n);\n}"),
    (3, "try {\n$b} finally {\n$f}"),
    (1, "try {\n$b} catch (NullPointerException $n) {\nWorld.caught($n);\n$b} finally {\n$f}"),
    (1, "try (World $n = World.resource()) {\n$b}"),
    (2, "synchronized ($x) {\n$b}"),
    (2, "switch (World.pick()) {\ncase 0:\n$bcase 1:\n$bbreak;\ndefault:\n$b}"),
    (1, "switch (World.pick() * 1000) {\ncase 0 -> {\n$b}\ncase 2000 -> {\n$b}\n}"),
    (1, "switch ((String) $x) {\ncase \"value\":\n$bdefault:\n$b}"),
    (1, "if ($x instanceof String $n) {\n$y = $n;\n$b}"),
    (1, "{\nObject $n = $e;\n$x = World.call($np -> {\n$L});\n}"),
];

pub(crate) const SIMPLE_EXPRESSIONS: Pieces = &[
    (16, "$x"),
    (8, "World.maybe()"),
    (1, "World.unannotated()"),
    (1, "World.field"),
    (1, "null"),
    (3, "\"constant\""),
    (1, "new Object()"),
    (1, "new int[1]"),
    (1, "String.class"),
    (1, "$s"),
    (1, "(Object) World.pick()"),
    (1, "(\"with \" + $x)"),
    (1, "new StringBuilder().append($x).toString()"),
    (1, "(Runnable) World::mayThrow"),
    (1, "World.impostor().toString()"),
    (1, "Objects.toString($x, null)"),
    (1, "Objects.requireNonNull($x)"),
    (1, "$s.solid"),
    (1, "$s.hidden"),
    (1, "$s.loose"),
    (1, "shared"),
    (1, "$s.row[World.pick()]"),
    (2, "$s.list.get(World.pick())"),
    (1, "$s.map.get($x)"),
];

pub(crate) const COMPOUND_EXPRESSIONS: Pieces = &[
    (6, "$m"),
    (4, "($c ? $e : $e)"),
    (2, "($x != null ? $x : $e)"),
    (1, "($x = $e)"),
    (1, "((CharSequence) (Object) $e)"),
    (1, "((@Nullable Object) $e)"),
    (1, "Objects.requireNonNullElse($x, $e)"),
    (1, "new AtomicReference<Object>($c ? $e : $x).get()"),
    (1, "(switch (World.pick()) { case 0 -> (Object) $e; case 1 -> $x; default -> (Object) $e; })"),
];

pub(crate) const SIMPLE_CONDITIONS: Pieces = &[
    (8, "World.flip()"),
    (4, "$x != null"),
    (4, "$x == null"),
    (1, "null == $x"),
    (1, "null != $x"),
    (2, "$x == $y"),
    (2, "$x != $y"),
    (2, "$x instanceof String"),
    (1, "Objects.isNull($x)"),
    (1, "Objects.nonNull($x)"),
    (1, "Objects.equals($x, $y)"),
    (1, "$x instanceof String == World.flip()"),
    (1, "$s.loose != null"),
];

pub(crate) const COMPOUND_CONDITIONS: Pieces = &[
    (2, "!($c)"),
    (2, "($c && $c)"),
    (2, "($c || $c)"),
    (1, "($c ^ $c)"),
    (1, "($c ? $c : $c)"),
    (1, "($x = $e) != null"),
    (1, "$x != ($x = null)"),
    (1, "($x != null & ($x = $e) != $y)"),
];

/// The modifiers of a method. Only some promise an object, and only some of those can keep the promise.
pub(crate) const METHOD_KINDS: Pieces = &[
    (2, "private"),
    (1, "final"),
    (1, "static"),
    (1, "private synchronized"),
    (2, "public"),
    (1, "private @Nullable"),
    (1, "@NullUnmarked private"),
];
