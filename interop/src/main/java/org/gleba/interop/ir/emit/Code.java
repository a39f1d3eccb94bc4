package org.gleba.interop.ir.emit;

/** The text of a C expression, and how loosely it binds. */
public record Code(String text, Level level) {
    /** Coarser than C's precedence, so that the rules nobody remembers are spelled out with brackets. */
    public enum Level {
        PRIMARY,
        UNARY,
        PRODUCT,
        SUM,
        COMPARISON,
        LOOSE
    }

    public static Code primary(String text) {
        return new Code(text, Level.PRIMARY);
    }

    public static Code number(String text) {
        return new Code(text, text.startsWith("-") ? Level.UNARY : Level.PRIMARY);
    }

    public static Code call(String function, Code... arguments) {
        StringBuilder text = new StringBuilder(function).append('(');
        for (int i = 0; i < arguments.length; i++) {
            text.append(i == 0 ? "" : ", ").append(arguments[i].text);
        }
        return primary(text.append(')').toString());
    }

    public Code prefix(String operator) {
        return new Code(operator + within(Level.PRIMARY), Level.UNARY);
    }

    Code as(String type) {
        return new Code("(" + type + ")" + within(Level.UNARY), Level.UNARY);
    }

    public Code infix(String operator, Code right) {
        return switch (operator) {
            case "*", "/", "%" -> join(Level.PRODUCT, operator, right, Level.UNARY, Level.PRODUCT);
            case "+", "-" -> join(Level.SUM, operator, right, Level.PRODUCT, Level.SUM);
            case "==", "!=", "<", "<=", ">=" -> join(Level.SUM, operator, right, Level.SUM, Level.COMPARISON);
            case "&&", "||" -> join(Level.COMPARISON, operator, right, Level.COMPARISON, Level.LOOSE);
            default -> join(Level.UNARY, operator, right, Level.UNARY, Level.LOOSE);
        };
    }

    public Code choose(Code ifTrue, Code ifFalse) {
        Level arm = Level.COMPARISON;
        return new Code(within(arm) + " ? " + ifTrue.within(arm) + " : " + ifFalse.within(arm), Level.LOOSE);
    }

    private Code join(Level leftLimit, String operator, Code right, Level rightLimit, Level result) {
        return new Code(within(leftLimit) + " " + operator + " " + right.within(rightLimit), result);
    }

    private String within(Level limit) {
        return level.compareTo(limit) <= 0 ? text : "(" + text + ")";
    }

    @Override
    public String toString() {
        return text;
    }
}
