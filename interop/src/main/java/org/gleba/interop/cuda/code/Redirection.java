package org.gleba.interop.cuda.code;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes PTX use variables that lie in another module. A template's instance is compiled on its own, yet must share the
 * variables of the module that it came from, so each function takes their addresses from a table.
 */
public final class Redirection {
    /** The table, which holds a 64-bit address for each variable and is filled when the code has been loaded. */
    public static final String TABLE = "__gleba_homes";

    private static final String HEADER_END = ".address_size 64";
    private static final String REGISTER = "%__gleba_home";

    private Redirection() {}

    public static String apply(PtxOutline outline, List<String> symbols) {
        Map<String, Integer> slots = new HashMap<>();
        for (String symbol : symbols) {
            slots.put(symbol, slots.size());
        }
        String text = outline.text();
        int copied = text.indexOf(HEADER_END) + HEADER_END.length();
        StringBuilder out = new StringBuilder().append(text, 0, copied);
        out.append("\n.visible .global .align 8 .u64 " + TABLE + "[" + symbols.size() + "];\n");
        for (PtxOutline.Function function : outline.functions()) {
            out.append(text, copied, function.start());
            for (String name : function.names()) {
                Integer slot = slots.get(name);
                if (slot != null) {
                    out.append("\n.reg .u64 " + REGISTER + slot + ";");
                    out.append(
                            "\nld.global.nc.u64 " + REGISTER + slot + ", [" + TABLE + "+" + slot * Long.BYTES + "];");
                }
            }
            copied = function.start();
            boolean operand = false;
            for (PtxTokens tokens = new PtxTokens(text, copied); tokens.start() < function.end(); tokens.next()) {
                Integer slot = operand ? slots.get(tokens.token()) : null;
                if (slot != null) {
                    out.append(text, copied, tokens.start()).append(REGISTER).append(slot);
                    copied = tokens.start() + tokens.token().length();
                }
                operand = tokens.is(",") || tokens.is("[");
            }
        }
        return out.append(text, copied, text.length()).toString();
    }
}
