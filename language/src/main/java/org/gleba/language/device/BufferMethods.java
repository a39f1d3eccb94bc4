package org.gleba.language.device;

import java.util.List;
import java.util.Objects;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Copies;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.interop.gpu.Shapes;
import org.gleba.interop.gpu.Transfers;
import org.gleba.interop.gpu.Views;
import org.gleba.language.arrays.ArrayMethods;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Printer;
import org.jspecify.annotations.Nullable;

/** The methods that make, move and read buffers. */
final class BufferMethods {
    static final List<String> NAMES =
            List.of("to_list", "item", "read_into", "copy", "to", "fill", "view", "reshape", "close");

    private BufferMethods() {}

    private interface Body {
        Object run(BufferValue self, Arguments arguments);
    }

    static @Nullable Builtin named(String name) {
        return switch (name) {
            case "to_list" -> method(name, "", "The elements as lists within lists.", (self, _) -> self.toNested());
            case "item" ->
                method(name, "", "The only element, as a host value.", (self, _) -> HostReads.item(self.buffer()));
            case "read_into" ->
                method(
                                name,
                                "array",
                                "Copies the elements, in C order, into a host's array of their type and number, or into as many"
                                        + " raw bytes. It gives the array.",
                                HostLists::readInto)
                        .promising(Conduct.BORROWS);
            case "copy" ->
                method(name, "", "A new buffer with the same elements, in C order.", (self, _) -> copy(self));

            case "to" -> method(name, "device", "A copy on a device, or in a context.", BufferMethods::move);
            case "fill" ->
                method(name, "value", "Sets every element, and gives the buffer.", (self, arguments) -> {
                            HostWrites.fill(self.buffer(), arguments.get(0), self.stream());
                            return self;
                        })
                        .promising(Conduct.BORROWS);
            case "view" ->
                method(
                        name,
                        "dtype",
                        "The same bytes as another dtype. If its size differs, the last axis grows or shrinks.",
                        (self, arguments) -> self.wrap(Views.reinterpret(self.buffer(), arguments.dtype(0))));
            case "reshape" ->
                method(
                        name,
                        "shape",
                        "The same elements under another shape, in which one size may be -1. It is a view where the"
                                + " strides allow, and else a copy.",
                        BufferMethods::reshape);
            case "register" ->
                method(
                                name,
                                "device",
                                "A cpu buffer's own memory as a buffer of a device or a context, with no copy.",
                                MemoryMembers::register)
                        .promising(Conduct.BORROWS);
            case "share" ->
                method(
                                name,
                                "",
                                "Waits for the buffer's work, and gives text for another process's open_shared.",
                                (self, _) -> MemoryMembers.share(self))
                        .promising(Conduct.UNKNOWN);
            case "close" ->
                Handle.closeMethod("Releases the memory. Closing a view closes only the view.")
                        .promising(Conduct.BORROWS);
            default -> ArrayMethods.named(name);
        };
    }

    private static Builtin method(String name, String parameters, String doc, Body body) {
        return new Builtin(name, parameters, doc, arguments -> body.run(arguments.self(BufferValue.class), arguments))
                .promising(Conduct.READS);
    }

    private static BufferValue copy(BufferValue self) {
        return self.wrap(Copies.convert(self.buffer(), self.buffer().dtype(), self.stream()));
    }

    private static BufferValue move(BufferValue self, Arguments arguments) {
        DeviceContext target = MemoryMembers.contextAt(arguments, 0, self.session());
        if (target == self.buffer().context()) {
            return copy(self);
        }
        return self.wrap(Transfers.across(self.buffer(), self.session().streamFor(target)));
    }

    private static BufferValue reshape(BufferValue self, Arguments arguments) {
        Buffer buffer = self.buffer();
        long[] shape = Extents.of(arguments, 0);
        for (int axis = 0; axis < shape.length; axis++) {
            if (shape[axis] == -1) {
                shape[axis] = 1;
                if (hasNegative(shape)) {
                    throw arguments.wrongValue(0, "can have one -1, and no other negative size");
                }
                long others = Shapes.checkedSize(shape);
                if (others == 0 || buffer.size() % others != 0) {
                    throw Errors.value("cannot reshape " + Shapes.describe(buffer.shape()) + " to "
                            + Printer.brief(arguments.get(0)));
                }
                shape[axis] = buffer.size() / others;
            }
        }
        Buffer view = Views.reshape(buffer, shape);
        if (view != null) {
            return self.wrap(view);
        }
        Buffer copy = Buffer.allocate(buffer.context(), buffer.dtype(), shape);
        Copies.copy(Objects.requireNonNull(Views.reshape(copy, buffer.shape())), buffer, self.stream());
        return self.wrap(copy);
    }

    private static boolean hasNegative(long[] shape) {
        for (long size : shape) {
            if (size < 0) {
                return true;
            }
        }
        return false;
    }
}
