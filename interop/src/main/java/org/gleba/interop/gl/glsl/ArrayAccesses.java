package org.gleba.interop.gl.glsl;

import java.util.List;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.FaultRecord;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.emit.Accesses;
import org.gleba.interop.ir.emit.Body;
import org.gleba.interop.ir.emit.Code;
import org.gleba.interop.ir.emit.ExpressionWriter;
import org.gleba.interop.ir.emit.Scope;
import org.gleba.interop.ir.emit.Types;

/** Spells accesses without pointers. Values are packed into 32-bit words, which travel in the widest cell there is. */
final class ArrayAccesses implements Accesses {
    private static final Code AT = Code.primary("at");
    private static final Code BITS = Code.primary("bits");
    private static final Code SHIFT = Code.primary("shift");

    private final GlslDialect dialect;
    private final Types types;
    private final Scope scope;
    private final ExpressionWriter expressions;
    private final Storage storage;
    private final Places places;
    private final AtomicWriter atomics;

    ArrayAccesses(GlslDialect dialect, Body body, Storage storage, Places places) {
        this.dialect = dialect;
        this.storage = storage;
        this.places = places;
        types = new Types(dialect);
        scope = body.scope();
        expressions = body.expressions();
        atomics = new AtomicWriter(dialect, body, storage, places);
    }

    @Override
    public void load(Stmt.Load load) {
        List<Var> targets = load.targets();
        Scalar type = Types.stored(targets.getFirst().type());
        Address address = load.address();
        int bytes = type.size() * targets.size();
        Cell cell = storage.cell(address.memory(), Cell.ofSize(Math.max(bytes, Integer.BYTES)));
        if (targets.size() == 1 && bytes == Integer.BYTES) {
            Code element = places.element(address.memory(), cell, places.position(address, bytes));
            scope.receive(targets.getFirst(), types.reinterpret(element, cell.scalar, type));
            return;
        }
        scope.open("");
        if (bytes < Integer.BYTES) {
            Code word = types.reinterpret(enclosingWord(address, cell), cell.scalar, Scalar.U32);
            declare("uint", BITS, word.infix(">>", SHIFT));
        } else {
            declare("uint", AT, places.position(address, cell.size()));
            Code[] cells = new Code[bytes / cell.size()];
            for (int i = 0; i < cells.length; i++) {
                cells[i] = asWords(places.element(address.memory(), cell, Places.plus(AT, i)), cell);
            }
            String words = Cell.ofSize(bytes).type;
            declare(words, BITS, cells.length == 1 ? cells[0] : Code.call(words, cells));
        }
        for (int i = 0; i < targets.size(); i++) {
            scope.receive(targets.get(i), unpacked(type, i * type.size(), bytes));
        }
        scope.close();
    }

    private Code asWords(Code element, Cell cell) {
        return cell == Cell.ULONG
                ? Code.call("unpackUint2x32", element)
                : types.reinterpret(element, cell.scalar, Scalar.U32);
    }

    /** The value at that byte of {@link #BITS}, which has so many. */
    private Code unpacked(Scalar type, int offset, int bytes) {
        int first = offset / Integer.BYTES;
        Code word = bytes <= Integer.BYTES ? BITS : Code.primary(BITS + "." + dialect.lane(first));
        if (type.size() == Long.BYTES) {
            Code pair = Code.primary(word + dialect.lane(first + 1));
            return type.isFloat()
                    ? Code.call("packDouble2x32", pair)
                    : types.convert(Code.call("packUint2x32", pair), Scalar.U64, type);
        }
        int shift = offset % Integer.BYTES * Byte.SIZE;
        return types.reinterpret(shift == 0 ? word : word.infix(">>", Places.number(shift)), Scalar.U32, type);
    }

    @Override
    public void store(Stmt.Store store) {
        Address address = store.address();
        Memory memory = address.memory();
        int bytes = store.values().size() * store.values().getFirst().type().size();
        Cell cell = storage.cell(memory, Cell.ofSize(bytes));
        Code value = packed(store.values(), bytes);
        if (cell.size() == bytes) {
            Code converted = bytes < Integer.BYTES ? Code.call(cell.type, value) : fromWords(value, cell);
            scope.assign(places.element(memory, cell, places.position(address, bytes)), converted);
            return;
        }
        scope.open("");
        if (bytes < Integer.BYTES) {
            storeInWord(address, cell, value, bytes);
        } else {
            declare("uint", AT, places.position(address, cell.size()));
            declare(Cell.ofSize(bytes).type, BITS, value);
            int words = cell.size() / Integer.BYTES;
            for (int i = 0; i < bytes / cell.size(); i++) {
                Code part = Code.primary(BITS + "." + "xyzw".substring(i * words, (i + 1) * words));
                scope.assign(places.element(memory, cell, Places.plus(AT, i)), fromWords(part, cell));
            }
        }
        scope.close();
    }

    private Code fromWords(Code words, Cell cell) {
        return cell == Cell.ULONG
                ? Code.call("packUint2x32", words)
                : types.reinterpret(words, Scalar.U32, cell.scalar);
    }

    /** A {@code uint}, or a vector of them. */
    private Code packed(List<Expr> values, int bytes) {
        Scalar type = values.getFirst().type();
        int perPart = Math.max(1, Integer.BYTES / type.size());
        Code[] parts = new Code[Math.ceilDiv(values.size(), perPart)];
        for (int i = 0; i < values.size(); i++) {
            Code bits = bitsOf(expressions.write(values.get(i)), type);
            Code shift = Places.number((long) (i % perPart) * type.width());
            parts[i / perPart] = i % perPart == 0 ? bits : parts[i / perPart].infix("|", bits.infix("<<", shift));
        }
        return parts.length == 1 ? parts[0] : Code.call(Cell.ofSize(bytes).type, parts);
    }

    private Code bitsOf(Code value, Scalar type) {
        return switch (type) {
            case BOOL -> Code.call("uint", value);
            case F64 -> Code.call("unpackDouble2x32", value);
            case I64, U64 -> Code.call("unpackUint2x32", types.convert(value, type, Scalar.U64));
            default -> types.reinterpret(value, type, type.unsigned());
        };
    }

    /** Other threads may be storing the rest of the word. Of two that store the same bytes, the second backs out. */
    private void storeInWord(Address address, Cell cell, Code value, int bytes) {
        Code word = enclosingWord(address, cell);
        Code mask = Code.primary("mask");
        declare(cell.type, BITS, fromWords(value.infix("<<", SHIFT), cell));
        declare(
                cell.type,
                mask,
                fromWords(Places.number((1L << (bytes * Byte.SIZE)) - 1).infix("<<", SHIFT), cell));
        if (address.memory().space() == Memory.Space.PRIVATE) {
            scope.assign(word, word.infix("&", mask.prefix("~")).infix("|", BITS));
            return;
        }
        scope.line("atomicAnd(" + word + ", ~mask);");
        scope.line(cell.type + " rival = atomicOr(" + word + ", bits) & mask;");
        scope.line("if (rival != 0) atomicAnd(" + word + ", rival | ~bits);");
    }

    /** Also declares {@link #SHIFT}, the bit of the word at which the address lies. */
    private Code enclosingWord(Address address, Cell cell) {
        declare("uint", AT, places.position(address, 1));
        declare("uint", SHIFT, AT.infix("&", Places.number(Integer.BYTES - 1)).infix("*", Places.number(Byte.SIZE)));
        return places.element(address.memory(), cell, Places.divided(AT, Integer.BYTES));
    }

    private void declare(String type, Code name, Code value) {
        scope.line(type + " " + name + " = " + value + ";");
    }

    @Override
    public void atomic(Stmt.Atomic atomic) {
        atomics.write(atomic);
    }

    @Override
    public void fence() {
        scope.line("memoryBarrier();");
    }

    /** Only notes the thread's first fault: {@link #reportFault} writes it, once for all of a kernel's checks. */
    @Override
    public void fault(Stmt.Fault fault) {
        scope.line("note_fault(" + Places.number(fault.site() + 1L) + ", " + expressions.write(fault.index()) + ", "
                + expressions.write(fault.length()) + ");");
    }

    /** Ends a kernel that has this fault among others, all with the same record and launch. */
    void reportFault(Stmt.Fault any) {
        Memory record = any.record();
        scope.open("if (fault_site != 0u)");
        declare("uint", AT, Places.divided(Code.primary(scope.memory(record)), Integer.BYTES));
        scope.open("if (atomicCompSwap(" + field(record, FaultRecord.SITE) + ", 0u, fault_site) == 0u)");
        for (int axis = 0; axis < 3; axis++) {
            Code id = Code.primary(dialect.position(Coordinate.GLOBAL_ID, axis, true));
            scope.assign(field(record, FaultRecord.THREAD + axis * Integer.BYTES), id);
        }
        assignLong(record, FaultRecord.LAUNCH, expressions.write(any.launch()));
        assignLong(record, FaultRecord.INDEX, Code.primary("fault_index"));
        assignLong(record, FaultRecord.LENGTH, Code.primary("fault_length"));
        scope.close();
        scope.close();
    }

    private void assignLong(Memory record, int offset, Code value) {
        Code halves = bitsOf(value, Scalar.I64);
        scope.assign(field(record, offset), Code.primary(halves + ".x"));
        scope.assign(field(record, offset + Integer.BYTES), Code.primary(halves + ".y"));
    }

    private Code field(Memory record, int offset) {
        return places.element(record, Cell.WORD, Places.plus(AT, offset / Integer.BYTES));
    }
}
