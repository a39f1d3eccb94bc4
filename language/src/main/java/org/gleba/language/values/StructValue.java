package org.gleba.language.values;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.StructType;
import org.jspecify.annotations.Nullable;

/** A value of a {@code struct} type. */
public final class StructValue extends Composite {
    private final StructType type;

    StructValue(StructType type, long[] leaves) {
        super(leaves);
        this.type = type;
    }

    static List<String> fieldNames(StructType type) {
        List<String> names = new ArrayList<>();
        for (StructType.Field field : type.fields()) {
            names.add(field.name());
        }
        return names;
    }

    @Override
    public StructType type() {
        return type;
    }

    @Override
    public @Nullable Object member(String name) {
        StructType.Field field = type.field(name);
        return field == null ? null : Bits.decode(field.type(), leaves, field.firstLeaf());
    }

    @Override
    public @Nullable Composite withMember(String name, Object value) {
        StructType.Field field = type.field(name);
        return field == null ? null : new StructValue(type, leavesWith(field.type(), field.firstLeaf(), value));
    }

    @Override
    public List<String> memberNames() {
        return fieldNames(type);
    }

    @Override
    public Object toNested() {
        ListValue fields = ListValue.of();
        for (StructType.Field field : type.fields()) {
            fields.push(Bits.decode(field.type(), leaves, field.firstLeaf()));
        }
        return fields;
    }

    @Override
    public String repr() {
        List<String> parts = new ArrayList<>();
        for (StructType.Field field : type.fields()) {
            parts.add(field.name() + ": " + partText(field.type(), field.firstLeaf()));
        }
        return type + "(" + String.join(", ", parts) + ")";
    }
}
