package org.gleba.repl.cli;

import org.gleba.repl.screen.Drawing;
import org.gleba.repl.screen.Graphics;
import org.gleba.stdlib.display.Display;
import org.gleba.stdlib.display.Displays;
import org.gleba.stdlib.display.Screen;
import org.graalvm.polyglot.Context;

/** Draws what a plain script shows, where its output is a terminal. */
final class ScriptScreen implements Screen {
    private final Terminal terminal;
    private final String size;

    private ScriptScreen(Terminal terminal, String size) {
        this.terminal = terminal;
        this.size = size;
    }

    /** Only the launcher sets the property, to a terminal's ROWSxCOLUMNS. */
    static void attach(Context context, Terminal terminal) {
        String size = System.getProperty("gleba.screen");
        if (size != null) {
            Displays.attach(context, new ScriptScreen(terminal, size));
        }
    }

    @Override
    public void show(Display display) {
        String[] extents = (size.matches("\\d{1,5}x\\d{1,5}") ? size : "0x0").split("x", -1);
        String drawing = Drawing.of(
                display,
                Graphics.of(terminal.environment(), true),
                Integer.parseInt(extents[1]),
                Integer.parseInt(extents[0]));
        terminal.print(drawing.substring(0, drawing.length() - 1));
    }
}
