package org.gleba.interop.gpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.gleba.interop.backend.Backend;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Site;
import org.gleba.interop.ir.build.Builder;
import org.gleba.interop.ir.build.Exprs;
import org.gleba.interop.ir.template.ElementFunction;
import org.gleba.interop.loader.Needs;

/** What the tests of the owning values share. */
final class Fixtures {
    private Fixtures() {}

    /** {@code a * factor + b}, on {@code i32}. */
    record Combine(int factor) implements ElementFunction {
        @Override
        public String name() {
            return "combine";
        }

        @Override
        public List<Expr> apply(Builder builder, Inputs inputs) {
            Expr scaled = Exprs.multiply(inputs.elements().get(0).getFirst(), Exprs.i32(factor));
            return List.of(Exprs.add(scaled, inputs.elements().get(1).getFirst()));
        }
    }

    /** Skips the test where the back end has no device. */
    static Backend backend(String kind) {
        if (kind.equals("opencl")) {
            Needs.openCl();
        } else if (kind.equals("gl")) {
            Needs.openGl();
        }
        Backend backend = Backends.all().stream()
                .filter(candidate -> candidate.kind().equals(kind))
                .findFirst()
                .orElseThrow();
        for (Backend.Finding finding : backend.diagnose()) {
            assumeTrue(finding.found(), "needs " + finding.subject() + ": " + finding.detail());
        }
        return backend;
    }

    static Devices devices(Backend backend) {
        return devices(false, backend);
    }

    static Devices devices(boolean check, Backend... backends) {
        KernelOutput silent = new KernelOutput() {
            @Override
            public void line(Site.Print site, long[] values) {
                throw new AssertionError("nothing prints here");
            }

            @Override
            public void overflow(String kernel) {
                throw new AssertionError("nothing prints here");
            }
        };
        return new Devices(List.of(backends), new Devices.Settings(null, silent, check));
    }

    static void combine(int factor, Buffer into, Buffer a, Buffer b, Stream stream) {
        Elementwise.run(new Combine(factor), into, new Buffer[] {a, b}, new long[0], stream);
    }

    static Buffer filled(DeviceContext context, long length, int value, Stream stream) {
        Buffer buffer = Buffer.allocate(context, Scalar.I32, length);
        Fills.constant(buffer, new long[] {value}, stream);
        return buffer;
    }

    static int[] read(Buffer buffer) {
        MemorySegment host = MemorySegment.ofArray(new int[(int) buffer.size()]);
        Transfers.download(buffer, host);
        return host.toArray(JAVA_INT);
    }
}
