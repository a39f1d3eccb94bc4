package org.gleba.language.nodes;

import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.StructType;
import org.gleba.language.syntax.Stmt;
import org.gleba.language.values.DTypeValue;

/** The dtype that a {@code struct} declares. Its operands are the fields' types. */
final class StructNode extends OperationNode {
    private final Stmt.Struct syntax;

    StructNode(Stmt.Struct syntax, ExpressionNode[] types) {
        super(syntax.name().span(), types);
        this.syntax = syntax;
    }

    @Override
    Object apply(Object[] values) {
        SequencedMap<String, DType> fields = new LinkedHashMap<>();
        for (int i = 0; i < values.length; i++) {
            fields.put(syntax.fields().get(i).name(), ((DTypeValue) values[i]).type());
        }
        return new DTypeValue(StructType.of(syntax.name().name(), fields));
    }
}
