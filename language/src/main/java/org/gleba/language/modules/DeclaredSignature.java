package org.gleba.language.modules;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.CLayout;
import org.gleba.interop.foreign.ForeignParameter;
import org.gleba.interop.foreign.ForeignType;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.language.builtins.DTypeNames;
import org.gleba.language.values.DTypeValue;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Strings;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** A {@code signature:}, which says what a binary's parameters are where the binary gives only their sizes. */
public final class DeclaredSignature {
    private static final String FORM =
            "write it as .signature shows one, such as \"x: const f32*, n: u32\", or as a list in which a dtype T is a"
                    + " value and [T] a pointer";

    private final List<ForeignParameter> parameters = new ArrayList<>();
    private final Object given;

    public DeclaredSignature(Object given) {
        this.given = Foreign.plain(given) instanceof ListValue items ? new ListValue(items.toArray()) : given;
        switch (Foreign.plain(Strings.flatten(given))) {
            case String text -> {
                int open = text.indexOf('(');
                String inner = text.strip().endsWith(")") && open >= 0
                        ? text.substring(open + 1, text.lastIndexOf(')'))
                        : text;
                for (String part : inner.isBlank() ? new String[0] : inner.split(",", -1)) {
                    parameters.add(parse(part));
                }
            }
            case ListValue list -> {
                for (Object item : list.toArray()) {
                    parameters.add(parameter(Foreign.plain(Strings.flatten(item))));
                }
            }
            default -> throw new GlebaError(ErrorKind.TYPE, "a signature cannot be " + Values.describe(given), FORM);
        }
    }

    /** As the script wrote it. */
    public Object given() {
        return given;
    }

    private static ForeignParameter parameter(Object item) {
        if (item instanceof String text) {
            return parse(text);
        } else if (item instanceof DTypeValue dtype) {
            return new ForeignParameter(null, new ForeignType.Value(CLayout.of(dtype.type())));
        } else if (item instanceof ListValue list && list.size() == 1 && list.get(0) instanceof DTypeValue dtype) {
            return new ForeignParameter(null, new ForeignType.Pointer(CLayout.of(dtype.type()), false, false));
        }
        throw new GlebaError(ErrorKind.TYPE, Printer.brief(item) + " is no parameter of a signature", FORM);
    }

    private static ForeignParameter parse(String text) {
        int colon = text.indexOf(':');
        String name = colon < 0 ? null : text.substring(0, colon).strip();
        String type = text.substring(colon + 1).strip();
        boolean readOnly = type.startsWith("const ");
        int suffix = type.endsWith("*") ? 1 : type.endsWith("[]") ? 2 : 0;
        String element = type.substring(readOnly ? "const ".length() : 0, type.length() - suffix)
                .strip();
        if (suffix > 0) {
            return new ForeignParameter(
                    name, new ForeignType.Pointer(element.equals("void") ? null : layout(element), readOnly, false));
        }
        boolean image = element.equals("texture") || element.equals("surface");
        return new ForeignParameter(
                name,
                image
                        ? new ForeignType.Image(0, true, element.equals("surface"))
                        : new ForeignType.Value(layout(element)));
    }

    private static CLayout layout(String name) {
        if (new DTypeNames().make(name) instanceof DTypeValue dtype) {
            return CLayout.of(dtype.type());
        }
        throw new GlebaError(
                ErrorKind.VALUE, "a signature has " + Printer.brief(name) + " where a dtype belongs", FORM);
    }

    /** The parameters to check arguments against. Where the kernel's own say more than a size, the two must agree. */
    public List<ForeignParameter> refine(String kernel, List<ForeignParameter> own) {
        if (own.size() != parameters.size()) {
            throw Errors.type("kernel " + kernel + " has " + Errors.count(own.size(), "parameter")
                    + ", but the signature gives " + parameters.size());
        }
        List<ForeignParameter> refined = new ArrayList<>();
        for (int i = 0; i < own.size(); i++) {
            ForeignParameter declared = parameters.get(i);
            ForeignType type = refine(own.get(i).type(), declared.type());
            if (type == null) {
                throw Errors.type("parameter " + (i + 1) + " of kernel " + kernel + " is "
                        + own.get(i).type() + ", but the signature gives " + declared.type());
            }
            refined.add(new ForeignParameter(
                    declared.name() != null ? declared.name() : own.get(i).name(), type));
        }
        return refined;
    }

    private static @Nullable ForeignType refine(ForeignType own, ForeignType declared) {
        if (own instanceof ForeignType.Bytes(int size)) {
            return size == (declared instanceof ForeignType.Value(CLayout layout) ? layout.size() : Long.BYTES)
                    ? declared
                    : null;
        } else if (own instanceof ForeignType.Value(CLayout known)
                && declared instanceof ForeignType.Value(CLayout given)) {
            return !agree(known, given) ? null : known.leaves().isEmpty() ? declared : own;
        } else if (own instanceof ForeignType.Pointer known && declared instanceof ForeignType.Pointer given) {
            CLayout element = known.element();
            boolean vague = element == null || element.leaves().isEmpty();
            if (element != null && given.element() != null && !agree(element, given.element())) {
                return null;
            }
            return vague ? new ForeignType.Pointer(given.element(), known.readOnly(), known.constant()) : own;
        } else if (declared instanceof ForeignType.Image) {
            // In a binary's symbols a texture is a plain 64-bit number.
            boolean handle = own instanceof ForeignType.Value(CLayout known) && known.dtype() == Scalar.U64;
            return handle ? declared : own instanceof ForeignType.Image ? own : null;
        }
        return null;
    }

    private static boolean agree(CLayout known, CLayout given) {
        return known.leaves().isEmpty()
                ? known.size() == given.size() || known.size() == 0
                : known.leaves().stream()
                        .map(DType.Leaf::type)
                        .toList()
                        .equals(given.leaves().stream().map(DType.Leaf::type).toList());
    }
}
