package org.gleba.repl.screen;

import java.util.List;
import java.util.Map;

/** How a terminal can draw. */
public enum Graphics {
    PLAIN,
    BLOCKS,
    SIXEL,
    KITTY;

    /** Asks for Kitty's protocol and then for the device attributes, whose answer ends in {@code c}. */
    public static final String QUERY = "\033_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\033\\\033[c";

    /** What the environment tells, without asking the terminal. */
    public static Graphics of(Map<String, String> environment, boolean isTerminal) {
        String term = environment.getOrDefault("TERM", "");
        if (!isTerminal
                || term.isEmpty()
                || term.startsWith("dumb")
                || !environment.getOrDefault("NO_COLOR", "").isEmpty()) {
            return PLAIN;
        }
        // A multiplexer inherits the variables of the terminal around it, but not its protocols.
        if (environment.containsKey("TMUX") || term.startsWith("screen") || term.startsWith("tmux")) {
            return BLOCKS;
        }
        String program = environment.getOrDefault("TERM_PROGRAM", "");
        if (term.contains("kitty") || term.contains("ghostty") || environment.containsKey("KITTY_WINDOW_ID")) {
            return KITTY;
        }
        boolean sixel = term.contains("sixel")
                || term.startsWith("foot")
                || term.startsWith("mlterm")
                || term.startsWith("contour")
                || List.of("WezTerm", "iTerm.app", "mintty").contains(program);
        return sixel ? SIXEL : BLOCKS;
    }

    /** What is known once the terminal has answered {@link #QUERY}. */
    public Graphics refined(String reply) {
        if (this != BLOCKS) {
            return this;
        }
        if (reply.contains("_Gi=31;OK")) {
            return KITTY;
        }
        String attributes = reply.substring(Math.max(reply.lastIndexOf("[?"), 0));
        return attributes.contains(";4;") || attributes.contains(";4c") ? SIXEL : this;
    }
}
