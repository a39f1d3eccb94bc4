package org.gleba.interop.gl.window;

import java.util.List;
import org.gleba.interop.gl.bindings.Glfw;
import org.jspecify.annotations.Nullable;

/** Scripts' names for GLFW's keys and buttons. A key is named for its place on a US keyboard. */
final class KeyNames {
    /** Names for consecutive codes. */
    private record Run(int first, List<String> names) {
        Run(int first, String names) {
            this(first, List.of(names.split(" ", -1)));
        }
    }

    private static final List<Run> RUNS = List.of(
            new Run(Glfw.GLFW_KEY_SPACE, "space"),
            new Run(
                    Glfw.GLFW_KEY_ESCAPE,
                    "escape enter tab backspace insert delete right left down up page_up page_down home end"),
            new Run(Glfw.GLFW_KEY_CAPS_LOCK, "caps_lock scroll_lock num_lock print_screen pause"),
            new Run(Glfw.GLFW_KEY_KP_DECIMAL, "pad_. pad_/ pad_* pad_- pad_+ pad_enter pad_="),
            new Run(
                    Glfw.GLFW_KEY_LEFT_SHIFT,
                    "left_shift left_control left_alt left_super right_shift right_control right_alt right_super"
                            + " menu"));

    private static final List<String> BUTTONS = List.of("left", "right", "middle", "back", "forward");

    private KeyNames() {}

    static @Nullable String key(int code) {
        if (code > Glfw.GLFW_KEY_SPACE && code <= Glfw.GLFW_KEY_GRAVE_ACCENT) {
            return Character.toString(Character.toLowerCase(code));
        } else if (code >= Glfw.GLFW_KEY_F1 && code <= Glfw.GLFW_KEY_F25) {
            return "f" + (code - Glfw.GLFW_KEY_F1 + 1);
        } else if (code >= Glfw.GLFW_KEY_KP_0 && code <= Glfw.GLFW_KEY_KP_9) {
            return "pad_" + (code - Glfw.GLFW_KEY_KP_0);
        }
        for (Run run : RUNS) {
            if (code >= run.first && code < run.first + run.names.size()) {
                return run.names.get(code - run.first);
            }
        }
        return null;
    }

    static @Nullable String button(int code) {
        return code >= 0 && code < BUTTONS.size() ? BUTTONS.get(code) : null;
    }
}
