package org.gleba.language.device;

import org.gleba.interop.gpu.KernelOutput;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Site;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.values.Bits;
import org.gleba.language.values.Format;

/** Writes what kernels print as the host would have. */
final class KernelPrinter implements KernelOutput {
    private final GlebaContext context;

    KernelPrinter(GlebaContext context) {
        this.context = context;
    }

    @Override
    public void line(Site.Print site, long[] values) {
        StringBuilder line = new StringBuilder();
        int next = 0;
        for (Site.Piece piece : site.pieces()) {
            line.append(piece.text());
            Scalar type = piece.type();
            if (type != null) {
                long bits = values[next++];
                line.append(
                        piece.format() == null
                                ? BufferText.element(type, bits)
                                : new Format(piece.format()).apply(Bits.decode(type, bits)));
            }
        }
        context.write(line.append('\n').toString());
    }

    @Override
    public void text(String text) {
        context.write(text);
    }

    @Override
    public void flush() {
        context.flush();
    }

    @Override
    public void overflow(String kernel) {
        context.write("(kernel " + kernel + " printed more than one launch can; the rest is left out)\n");
    }
}
