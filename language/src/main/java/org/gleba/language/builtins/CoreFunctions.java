package org.gleba.language.builtins;

import java.util.List;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.Format;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.Printer;
import org.gleba.language.values.RangeValue;
import org.gleba.language.values.Strings;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** Printing, conversions, and what a script can ask about itself. */
public final class CoreFunctions implements BuiltinPart {
    @Override
    public List<String> names() {
        return List.of(
                "print", "len", "str", "repr", "int", "float", "range", "type", "help", "now", "args", "ord", "chr");
    }

    @Override
    public @Nullable Object make(String name) {
        Object value = create(name);
        return value instanceof Builtin function ? function.promising(Conduct.READS) : value;
    }

    @Override
    public Object makeForHosts() {
        return new HostSyntax();
    }

    private static @Nullable Object create(String name) {
        return switch (name) {
            case "print" ->
                new Builtin(
                        name,
                        "*values, sep = \" \", end = \"\\n\"",
                        "Prints the values on one line.",
                        CoreFunctions::print);
            case "len" ->
                new Builtin(
                        name,
                        "value",
                        "The number of items, or of a string's characters.",
                        CoreFunctions::length,
                        (self, values) -> values[0] instanceof ListValue list ? (Object) (long) list.size() : null);
            case "str" -> new Builtin(name, "value", "The value as print shows it.", a -> Printer.str(a.get(0)));
            case "repr" ->
                new Builtin(name, "value", "The value as it shows inside a list.", a -> Printer.repr(a.get(0)));
            case "int" ->
                new Builtin(
                        name,
                        "value, base = 10",
                        "Truncates a number, or reads an int from a string.",
                        CoreFunctions::toInt,
                        CoreFunctions::quickInt);
            case "float" ->
                new Builtin(
                        name,
                        "value",
                        "Converts a number, or reads a float from a string.",
                        CoreFunctions::toFloat,
                        (self, values) ->
                                MathShapes.isMachineNumber(values[0]) ? (Object) MathShapes.real(values[0]) : null);
            case "range" ->
                new Builtin(
                        name,
                        "start, stop = nil, step = 1",
                        "The ints from start up to stop; range(n) is 0..n.",
                        a -> RangeValue.of(
                                a.given(1) ? a.integer(0) : 0, a.integer(a.given(1) ? 1 : 0), a.integer(2, 1)));
            case "type" ->
                new Builtin(
                        name,
                        "value",
                        "The name of the value's type, such as \"int\".",
                        a -> Values.typeName(a.get(0)));
            case "help" ->
                new Builtin(
                        name,
                        "value = nil",
                        "Describes a function or value; alone, lists the built-in names.",
                        CoreFunctions::help);
            case "now" -> clock();
            case "args" -> ListValue.copyOf(List.of(GlebaContext.current().env().getApplicationArguments()));
            case "ord" -> new Builtin(name, "character", "The code point of a character.", CoreFunctions::ord);
            case "chr" ->
                new Builtin(name, "code", "The character of a code point.", a -> new Format("c").apply(a.integer(0)));
            default -> null;
        };
    }

    private static Object print(Arguments arguments) {
        String separator = arguments.string(1, " ");
        StringBuilder line = new StringBuilder();
        Object[] values = arguments.rest(0);
        for (int i = 0; i < values.length; i++) {
            line.append(i == 0 ? "" : separator).append(Printer.str(values[i]));
        }
        GlebaContext.current().print(line.append(arguments.string(2, "\n")).toString());
        return Nil.VALUE;
    }

    private static Object length(Arguments arguments) {
        long length = switch (arguments.raw(0)) {
            case String text -> GlebaContext.current().codePoints().length(text);
            case GlebaValue own -> own.length();
            case Object other -> Foreign.size(other);
        };
        if (length < 0) {
            throw Errors.type(Values.describe(arguments.get(0)) + " has no length");
        }
        return length;
    }

    private static @Nullable Object quickInt(Object self, Object[] values) {
        if (values.length == 1 && values[0] instanceof Double real && Math.abs(real) < 0x1p63) {
            return (long) (double) real;
        }
        return values.length == 1 && values[0] instanceof Long ? values[0] : null;
    }

    private static Object toInt(Arguments arguments) {
        if (arguments.get(0) instanceof String || arguments.has(1)) {
            long base = arguments.integer(1, 10);
            if (base < Character.MIN_RADIX || base > Character.MAX_RADIX) {
                throw arguments.wrongValue(1, "must be from 2 to 36");
            }
            return NumberText.parseInt(arguments.string(0), (int) base);
        }
        Object number = number(arguments);
        return number instanceof Double real ? Numbers.truncate(real) : number;
    }

    private static Object toFloat(Arguments arguments) {
        return arguments.get(0) instanceof String text
                ? NumberText.parseFloat(text)
                : Numbers.toDouble(number(arguments));
    }

    private static Object number(Arguments arguments) {
        Object number = Numbers.read(arguments.get(0));
        if (number == null) {
            throw arguments.wrongType(0, "a number or a string");
        }
        return number;
    }

    private static Object ord(Arguments arguments) {
        String text = arguments.string(0);
        if (Strings.length(text) != 1) {
            throw arguments.wrongValue(0, "must be one character");
        }
        return (long) text.codePointAt(0);
    }

    private static Builtin clock() {
        double startSeconds = System.currentTimeMillis() / 1e3;
        long startNanos = System.nanoTime();
        return new Builtin(
                "now",
                "",
                "The seconds since 1970, from a clock that never runs backwards.",
                a -> startSeconds + (System.nanoTime() - startNanos) / 1e9);
    }

    private static Object help(Arguments arguments) {
        Object value =
                arguments.given(0) ? arguments.get(0) : GlebaContext.current().builtins();
        String text = value instanceof GlebaValue own ? own.help() : null;
        if (text == null) {
            List<String> names = Access.names(value);
            text = Values.describe(value) + (names.isEmpty() ? "" : ", with:" + wrapped(names));
        }
        GlebaContext.current().print(text + "\n");
        return Nil.VALUE;
    }

    private static String wrapped(List<String> words) {
        StringBuilder text = new StringBuilder();
        int room = 0;
        for (String word : words) {
            if (word.length() >= room) {
                text.append("\n ");
                room = 78;
            }
            text.append(' ').append(word);
            room -= word.length() + 1;
        }
        return text.toString();
    }
}
