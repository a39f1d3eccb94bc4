package org.gleba.stdlib.display;

import java.util.List;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.gleba.language.values.Nil;
import org.jspecify.annotations.Nullable;

/** {@code show} and {@code plot}. */
public final class DisplayBuiltins implements BuiltinPart {
    private static final String SHOW = """
            Displays a value in the terminal, the notebook or Jupyter, and as text where there is nothing better.
              A picture: a texture or a buffer, [height, width] or [height, width, channels], of u8 or floats from 0 to 1.
              A table: a list of maps, lists or devices, a map of lists, or a matrix of integers or of under 64 floats.
              kind chooses instead: "picture", "table" or "text".""";
    private static final String PLOT = """
            Displays a line chart of y against x, where show would. plot(y) counts x from 0.
              Each is a list, a range or a buffer. Several lines are a list or a map of them, or a matrix's columns.
              labels names the lines, as a map's keys do. NaN, an infinity or nil leaves a gap.""";

    @Override
    public List<String> names() {
        return List.of("show", "plot");
    }

    @Override
    public @Nullable Object make(String name) {
        return switch (name) {
            case "show" ->
                new Builtin(name, "value, *, kind = nil", SHOW, DisplayBuiltins::show).promising(Conduct.READS);
            case "plot" -> new Builtin(name, Plots.PARAMETERS, PLOT, DisplayBuiltins::plot).promising(Conduct.READS);
            default -> null;
        };
    }

    @Override
    public @Nullable Builtin makeUnlisted(String name) {
        return HostDisplays.make(name);
    }

    private static Object plot(Arguments arguments) {
        Displays.show(new ChartDisplay(Plots.chart(arguments)));
        return Nil.VALUE;
    }

    private static Object show(Arguments arguments) {
        Displays.show(Presenter.shown(
                Tables.withPlainParts(arguments.plain(0)), arguments.has(1) ? arguments.string(1) : null));
        return Nil.VALUE;
    }
}
