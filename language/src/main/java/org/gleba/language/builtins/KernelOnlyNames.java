package org.gleba.language.builtins;

import java.util.List;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.runtime.ThreadPosition;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Errors;
import org.jspecify.annotations.Nullable;

/** The built-ins of device code. The host can describe them and pass them on, but not use them. */
public final class KernelOnlyNames implements BuiltinPart {
    @Override
    public List<String> names() {
        return List.of(
                "global_id",
                "local_id",
                "block_id",
                "block_size",
                "global_size",
                "barrier",
                "fence",
                "block_sum",
                "block_min",
                "block_max",
                "block_scan",
                "warp_shuffle",
                "warp_ballot",
                "atomic_load",
                "atomic_cas",
                "atomic_add",
                "atomic_min",
                "atomic_max",
                "atomic_and",
                "atomic_or",
                "atomic_xor",
                "atomic_exchange",
                "sample",
                "bitcast",
                "mul_high");
    }

    @Override
    public @Nullable Object make(String name) {
        return switch (name) {
            case "global_id" -> new ThreadPosition(name, "the thread's position in the whole launch.");
            case "local_id" -> new ThreadPosition(name, "the thread's position in its block.");
            case "block_id" -> new ThreadPosition(name, "the position of the thread's block.");
            case "block_size" -> new ThreadPosition(name, "how many threads a block has.");
            case "global_size" -> new ThreadPosition(name, "how many threads the launch has.");
            case "barrier" ->
                function(name, "", "waits for the block's threads, and makes their writes visible to each other.");
            case "fence" -> function(name, "", "orders this thread's accesses, as the whole device sees them.");
            case "block_sum" -> function(name, "v", "the sum of v over the block, for each of its threads.");
            case "block_min" -> function(name, "v", "the least v in the block, for each of its threads.");
            case "block_max" -> function(name, "v", "the greatest v in the block, for each of its threads.");
            case "block_scan" -> function(name, "v", "the sum of v in the block, up to and including this thread.");
            case "warp_shuffle" -> function(name, "v, lane", "the v of another lane, on a device that has warps.");
            case "warp_ballot" ->
                function(
                        name, "condition", "a u32 whose bit k is the condition in lane k, on a device that has warps.");
            case "atomic_load" -> function(name, "element", "reads an element such as b[i] in one step.");
            case "atomic_cas" ->
                function(
                        name,
                        "element, expected, v",
                        "stores v if the element is as expected, in one step, and gives the old value.");
            case "atomic_add" -> atomic(name, "adds v to");
            case "atomic_min" -> atomic(name, "lowers to at most v");
            case "atomic_max" -> atomic(name, "raises to at least v");
            case "atomic_and" -> atomic(name, "applies & v to");
            case "atomic_or" -> atomic(name, "applies | v to");
            case "atomic_xor" -> atomic(name, "applies ^ v to");
            case "atomic_exchange" -> atomic(name, "stores v in");
            case "sample" ->
                function(
                        name,
                        "t, x, y = nil, z = nil",
                        "a texture's value at a point. x runs along the last axis, and texel i has its centre at"
                                + " i + 0.5.");
            case "bitcast" -> function(name, "dtype, x", "the bits of x as another scalar dtype of the same size.");
            case "mul_high" -> function(name, "a, b", "the upper half of the full product of two integers.");
            default -> null;
        };
    }

    private static Builtin atomic(String name, String change) {
        return function(name, "element, v", change + " an element such as b[i] in one step, and gives the old value.");
    }

    private static Builtin function(String name, String parameters, String doc) {
        return new Builtin(name, parameters, "In a kernel: " + doc, _ -> {
            throw Errors.kernelOnly(name);
        });
    }
}
