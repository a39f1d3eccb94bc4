package org.gleba.language.nodes;

import java.util.List;
import org.gleba.language.runtime.Closure;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.syntax.Span;
import org.gleba.language.syntax.Stmt;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Places;
import org.jspecify.annotations.Nullable;

/** Adds a {@code test} block to its file's tests. */
final class TestNode extends OperationNode {
    private final String name;
    private final ListValue tests;

    TestNode(Stmt.Test syntax, ExpressionNode body, ListValue tests) {
        super(syntax.span(), body);
        this.name = syntax.name();
        this.tests = tests;
    }

    @Override
    Object apply(Object[] values) {
        tests.push(new Test(name, span, (Closure) values[0]));
        return Nil.VALUE;
    }

    /** A test as its runner sees it. */
    private static final class Test extends GlebaValue {
        private final String name;
        private final Span span;
        private final Closure body;

        Test(String name, Span span, Closure body) {
            this.name = name;
            this.span = span;
            this.body = body;
        }

        @Override
        public String typeName() {
            return "test";
        }

        @Override
        public @Nullable Object member(String member) {
            return switch (member) {
                case "name" -> name;
                case "file" -> span.source().name();
                case "line" -> (long) Places.line(span);
                case "column" -> (long) Places.column(span);
                default -> null;
            };
        }

        @Override
        public List<String> memberNames() {
            return List.of("name", "file", "line", "column");
        }

        @Override
        public boolean isCallable() {
            return true;
        }

        @Override
        public Object call(Object[] arguments, String[] names) {
            return GlebaContext.current().runAndSettle(body.code().root().getCallTarget(), body);
        }
    }
}
