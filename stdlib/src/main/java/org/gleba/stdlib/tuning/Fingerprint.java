package org.gleba.stdlib.tuning;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.gleba.interop.cache.Digest;
import org.gleba.interop.gpu.Buffer;
import org.gleba.language.device.BufferValue;
import org.gleba.language.device.TextureValue;
import org.gleba.language.runtime.Written;
import org.gleba.language.values.BigInt;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Composite;
import org.gleba.language.values.DTypeValue;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Printer;
import org.gleba.language.values.RangeValue;
import org.gleba.language.values.Steps;
import org.gleba.language.values.Strings;
import org.gleba.language.values.Values;

/**
 * All that a value can reach, found without running it: the source of functions, kernels and modules, the values that
 * they name, and the shapes of buffers. So it also covers code that only a losing configuration runs.
 */
final class Fingerprint {
    private final Digest fixed = new Digest();
    private final SortedMap<String, String> changeable = new TreeMap<>();
    private final IdentityHashMap<Object, Integer> codeNumbers = new IdentityHashMap<>();
    private final Deque<Written> unread = new ArrayDeque<>();
    private final Map<Buffer, BufferValue> buffers = new LinkedHashMap<>();
    private final String key;
    private boolean complete = true;

    Fingerprint(Object root) {
        fixed.add(describe(root));
        for (int number = 0; !unread.isEmpty(); number++) {
            Written code = unread.remove();
            fixed.add(code.sourceKey());
            complete &= code.isFullyDescribed();
            for (Written.Binding binding : code.bindings()) {
                Object value = binding.value();
                if (binding.variable() || value instanceof ListValue || value instanceof MapValue) {
                    changeable.put(new Digest().add(number + binding.name()).finish(), describe(value));
                } else {
                    fixed.add(binding.name()).add(describe(value));
                }
            }
        }
        key = fixed.finish();
    }

    /** Stands for the code, and for the values that the code cannot change. */
    String key() {
        return key;
    }

    /** A digest of each variable, list and map. Some are inputs, and others only count calls or collect results. */
    SortedMap<String, String> changeable() {
        return changeable;
    }

    /** False if it reaches code that cannot be looked into, such as a host's function. */
    boolean isComplete() {
        return complete;
    }

    Collection<BufferValue> buffers() {
        return buffers.values();
    }

    private String describe(Object root) {
        Digest digest = new Digest();
        Set<Object> opened = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Object> rest = new ArrayDeque<>(List.of(root));
        for (long done = 0; !rest.isEmpty(); done++) {
            Steps.take(done);
            Object value = Strings.flatten(rest.remove());
            if (value instanceof ListValue || value instanceof MapValue) {
                digest.add(Values.typeName(value) + ((GlebaValue) value).length());
                if (opened.add(value)) {
                    ListValue items = value instanceof MapValue map ? map.pairs() : (ListValue) value;
                    rest.addAll(Arrays.asList(items.toArray()));
                }
            } else {
                digest.add(leaf(value));
            }
        }
        return digest.finish();
    }

    private String leaf(Object value) {
        return switch (value) {
            case Written code -> "code " + numberOf(code);
            case BufferValue holder
            when holder.isOpen() -> {
                Buffer buffer = holder.buffer();
                buffers.putIfAbsent(buffer, holder);
                yield buffer.dtype()
                        + Arrays.toString(buffer.shape())
                        + buffer.isContiguous()
                        + buffer.memoryKind()
                        + buffer.context().device().id();
            }
            case Long _, Double _, Boolean _, String _, BigInt _, RangeValue _, DTypeValue _, Composite _ ->
                Printer.repr(value);
            case Builtin _, TextureValue _ -> Printer.repr(value);
            default -> {
                String type = Values.typeName(value);
                complete &= !Values.isCallable(value) && !Foreign.is(value) && !type.equals("program");
                yield type.equals("device") ? Printer.repr(value) : type;
            }
        };
    }

    private int numberOf(Written code) {
        if (codeNumbers.putIfAbsent(code, codeNumbers.size()) == null) {
            unread.add(code);
        }
        return Objects.requireNonNull(codeNumbers.get(code));
    }
}
