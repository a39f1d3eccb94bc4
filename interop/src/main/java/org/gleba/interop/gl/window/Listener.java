package org.gleba.interop.gl.window;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.gleba.interop.gl.bindings.Glfw;
import org.jspecify.annotations.Nullable;

/** Gathers one window's events, on the desktop's thread. GLFW calls the {@code on} methods, which must not throw. */
final class Listener {
    private final Switches keys = new Switches();
    private final Switches buttons = new Switches();
    private Input.@Nullable Pair position;
    private double scrollX;
    private double scrollY;
    private boolean damaged;

    private static final class Switches {
        private final Set<String> held = new LinkedHashSet<>();
        private final List<String> pressed = new ArrayList<>();

        void change(@Nullable String name, int action) {
            if (name != null && action == Glfw.GLFW_PRESS) {
                held.add(name);
                pressed.add(name);
            } else if (action == Glfw.GLFW_RELEASE) {
                held.remove(name);
            }
        }

        Input.Presses take() {
            Input.Presses presses = new Input.Presses(List.copyOf(held), List.copyOf(pressed));
            pressed.clear();
            return presses;
        }
    }

    /** The arena has to outlive the window. */
    void listenTo(long window, Arena arena) {
        Glfw.glfwSetKeyCallback(window, callback(arena, "onKey", JAVA_LONG, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT));
        Glfw.glfwSetMouseButtonCallback(window, callback(arena, "onButton", JAVA_LONG, JAVA_INT, JAVA_INT, JAVA_INT));
        Glfw.glfwSetScrollCallback(window, callback(arena, "onScroll", JAVA_LONG, JAVA_DOUBLE, JAVA_DOUBLE));
        Glfw.glfwSetWindowRefreshCallback(window, callback(arena, "onDamage", JAVA_LONG));
    }

    private long callback(Arena arena, String method, MemoryLayout... parameters) {
        FunctionDescriptor shape = FunctionDescriptor.ofVoid(parameters);
        try {
            MethodHandle target = MethodHandles.lookup().bind(this, method, shape.toMethodType());
            return Linker.nativeLinker().upcallStub(target, shape, arena).address();
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError(method, impossible);
        }
    }

    void onKey(long window, int key, int scanCode, int action, int modifiers) {
        keys.change(KeyNames.key(key), action);
    }

    void onButton(long window, int button, int action, int modifiers) {
        buttons.change(KeyNames.button(button), action);
    }

    void onScroll(long window, double x, double y) {
        scrollX += x;
        scrollY += y;
    }

    void onDamage(long window) {
        damaged = true;
    }

    /** Whether the window has to be painted again, since this was last asked. */
    boolean takeDamage() {
        boolean was = damaged;
        damaged = false;
        return was;
    }

    Input take(double x, double y) {
        Input.Pair movement =
                position == null ? new Input.Pair(0, 0) : new Input.Pair(x - position.x(), y - position.y());
        position = new Input.Pair(x, y);
        Input input = new Input(position, movement, new Input.Pair(scrollX, scrollY), keys.take(), buttons.take());
        scrollX = 0;
        scrollY = 0;
        return input;
    }
}
