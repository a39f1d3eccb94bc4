package org.gleba.language.device;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Exposed;
import org.gleba.interop.gpu.Shapes;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.gpu.Views;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.VectorType;
import org.gleba.language.arrays.ArrayMethods;
import org.gleba.language.arrays.FusionSite;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Comparison;
import org.gleba.language.values.DTypeValue;
import org.gleba.language.values.Lease;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** A buffer. */
public final class BufferValue extends BufferBytes {
    private static final List<String> PROPERTIES =
            List.of("shape", "dtype", "size", "ndim", "context", "device", "T", "address");

    private static final List<String> LANES = List.of("x", "y", "z", "w");

    private final Session session;
    private final Buffer buffer;

    /** A buffer that is the collector's to release. */
    public BufferValue(Session session, Buffer buffer) {
        this(session, buffer, null);
    }

    private BufferValue(Session session, Buffer buffer, @Nullable Lease lease) {
        super(lease);
        this.session = session;
        this.buffer = buffer;
    }

    /** A new buffer that nothing else has, and that is released when scripts no longer hold it. */
    public static BufferValue fresh(Session session, Buffer buffer) {
        return new BufferValue(session, buffer, new Lease(buffer));
    }

    /** The same buffer, for code that has done with it before its caller lets go, and so need not count. */
    public BufferValue borrowed() {
        return new BufferValue(session, buffer);
    }

    /** The same buffer with its holds counted afresh, once all who had it before have done with it. */
    public BufferValue recounted() {
        if (lease == null || !buffer.ownsMemory()) {
            return this;
        }
        Lease.escape(this);
        return fresh(session, buffer);
    }

    public boolean isOpen() {
        return !buffer.isClosed();
    }

    public Session session() {
        return session;
    }

    @Override
    public Buffer buffer() {
        buffer.requireOpen();
        return buffer;
    }

    @Override
    Buffer unchecked() {
        return buffer;
    }

    @Override
    public Stream stream() {
        return session.streamFor(buffer.context());
    }

    @Override
    public BufferValue wrap(Buffer other) {
        if (other.sharesMemoryWith(buffer)) {
            return new BufferValue(session, other, lease);
        }
        return other.ownsMemory() ? fresh(session, other) : new BufferValue(session, other);
    }

    @Override
    public @Nullable Buffer part(Object[] subscripts) {
        return Subscripts.isSelection(subscripts) ? null : Subscripts.view(buffer(), subscripts);
    }

    @Override
    protected FusionSite sharedSite() {
        return session.sharedSite();
    }

    @Override
    public String repr() {
        return "<" + (buffer.isClosed() ? "closed " : "") + "buffer " + buffer.dtype() + Shapes.describe(buffer.shape())
                + " on " + buffer.context().device().id() + ">";
    }

    @Override
    public String str() {
        return BufferText.of(buffer());
    }

    @Override
    public String asItem() {
        return buffer.rank() == 0 && !buffer.isClosed() ? str() : repr();
    }

    @Override
    public boolean lacks(String name) {
        return MemoryMembers.lacks(this, name);
    }

    @Override
    public List<String> memberNames() {
        List<String> names = new ArrayList<>(PROPERTIES);
        if (buffer.dtype() instanceof VectorType vector) {
            names.addAll(LANES.subList(0, Math.min(vector.lanes(), LANES.size())));
        }
        names.addAll(BufferMethods.NAMES);
        names.addAll(MemoryMembers.NAMES);
        names.addAll(ArrayMethods.NAMES);
        names.addAll(session.owner().builtins().bufferMethodNames());
        return names;
    }

    @Override
    public @Nullable Object member(String name) {
        return switch (name) {
            case "shape" -> Extents.toList(buffer().shape());
            case "dtype" -> new DTypeValue(buffer().dtype());
            case "size" -> buffer().size();
            case "ndim" -> (long) buffer().rank();
            case "context" -> new ContextValue(session, buffer().context());
            case "device" -> new DeviceValue(session, buffer().context().device());
            case "T" -> wrap(Views.transpose(buffer));
            case "address" -> address();
            case "x", "y", "z", "w" -> lane(LANES.indexOf(name));
            default -> MemoryMembers.member(this, name);
        };
    }

    /** A view of one lane of each vector; null if there is no such lane. */
    private @Nullable BufferValue lane(int lane) {
        if (!(buffer.dtype() instanceof VectorType vector) || lane >= vector.lanes()) {
            return null;
        }
        Views.Cut[] cuts = new Views.Cut[buffer().rank() + 1];
        for (int axis = 0; axis < buffer.rank(); axis++) {
            cuts[axis] = new Views.Run(0, buffer.extent(axis), 1);
        }
        cuts[buffer.rank()] = new Views.NewAxis();
        Buffer lanes = Views.reinterpret(Views.cut(buffer, cuts), vector.element());
        cuts[buffer.rank()] = new Views.At(lane);
        return wrap(Views.cut(lanes, cuts));
    }

    private long address() {
        if (!session.allowsNativeAccess()) {
            throw new GlebaError(ErrorKind.PERMISSION, "a buffer's address needs native access");
        }
        return Exposed.address(buffer);
    }

    @Override
    public @Nullable Builtin method(String name) {
        Builtin own = BufferMethods.named(name);
        return own != null ? own : session.owner().builtins().bufferMethod(name);
    }

    @Override
    public @Nullable Object binary(BinaryOperator operator, Object other, boolean reflected) {
        if (operator != BinaryOperator.MATMUL) {
            return super.binary(operator, other, reflected);
        }
        Object matmul = session.owner().builtins().member("matmul");
        return matmul == null ? null : Values.call(matmul, reflected ? other : this, reflected ? this : other);
    }

    @Override
    public Object index(Object[] subscripts) {
        if (Subscripts.isSelection(subscripts)) {
            return Subscripts.select(this, subscripts);
        }
        Buffer part = Subscripts.view(buffer(), subscripts);
        return part.rank() == 0 ? HostReads.item(part) : wrap(part);
    }

    @Override
    public boolean setIndex(Object[] subscripts, Object value) {
        if (Subscripts.isSelection(subscripts)) {
            Subscripts.assignSelection(this, subscripts, value);
        } else {
            HostWrites.assign(Subscripts.view(buffer(), subscripts), value, stream());
        }
        return true;
    }

    @Override
    public long length() {
        return firstExtent();
    }

    @Override
    public Iterator<Object> iterate() {
        long count = firstExtent();
        return buffer.rank() == 1
                ? HostReads.elements(buffer)
                : Values.iterate(count, row -> wrap(Views.cut(buffer, new Views.At(row))));
    }

    private long firstExtent() {
        if (buffer().rank() == 0) {
            throw new GlebaError(ErrorKind.TYPE, "a buffer with no axes has no length", ".item() reads its value");
        }
        return buffer.extent(0);
    }

    @Override
    public Boolean truth() {
        if (buffer().dtype() != Scalar.BOOL) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "a condition must be a bool, not a buffer of " + buffer.dtype(),
                    "compare it with something");
        }
        if (buffer.size() != 1) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "a condition must be one bool, not a buffer of shape " + Shapes.describe(buffer.shape()),
                    "reduce it with .any() or .all(), or join masks with & and |, as in (a < b) & (b < c)");
        }
        return (Boolean) HostReads.item(buffer);
    }

    @Override
    public @Nullable Object toNumber() {
        return buffer().size() == 1 && buffer.dtype() instanceof Scalar ? HostReads.item(buffer) : null;
    }

    /** In a list, a buffer with no axes is equal to its number. */
    @Override
    public boolean isEqualTo(Object other) {
        return this == other
                || (buffer.rank() == 0
                        && Numbers.of(other) != null
                        && Comparison.equal(HostReads.item(buffer()), other));
    }

    @Override
    public Object toNested() {
        return HostReads.nested(buffer());
    }

    @Override
    public boolean isClosable() {
        return true;
    }

    @Override
    public void close() {
        buffer.close();
    }
}
