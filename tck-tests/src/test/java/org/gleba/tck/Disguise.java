package org.gleba.tck;

import java.io.OutputStream;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.gleba.interop.backend.Backend;
import org.gleba.interop.gpu.Devices;
import org.gleba.language.device.Session;
import org.graalvm.polyglot.Context;

/** Puts a test's own back end in the place of {@code cpu}, for which the product has no switch. */
final class Disguise {
    private Disguise() {}

    /** One call of a method, which may be passed on now, later or never. */
    record Call(Object real, Method method, List<Object> given) {
        String name() {
            return method.getName();
        }

        long handle(int index) {
            return (Long) given.get(index);
        }

        Call with(int index, Object argument) {
            Object[] changed = given.toArray();
            changed[index] = argument;
            return new Call(real, method, Arrays.asList(changed));
        }

        Object proceed() {
            try {
                return method.invoke(real, given.toArray());
            } catch (InvocationTargetException thrown) {
                if (thrown.getCause() instanceof RuntimeException failure) {
                    throw failure;
                }
                throw new AssertionError(thrown.getCause());
            } catch (IllegalAccessException closed) {
                throw new AssertionError(closed);
            }
        }
    }

    static <T> T of(Class<T> type, Object real, Function<Call, Object> answer) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (_, method, given) ->
                        answer.apply(new Call(real, method, given == null ? List.of() : Arrays.asList(given)))));
    }

    /** A context whose only back end is this one. When testing, a file's value is the list of its tests. */
    static Context contextOn(Backend backend, boolean testing) throws ReflectiveOperationException {
        Context context = Context.newBuilder("gleba")
                .allowAllAccess(true)
                .out(OutputStream.nullOutputStream())
                .option("gleba.Test", String.valueOf(testing))
                .option("gleba.Device", "cpu")
                .build();
        context.initialize("gleba");
        context.enter();
        Field devices = Session.class.getDeclaredField("devices");
        Field backends = Devices.class.getDeclaredField("backends");
        devices.setAccessible(true);
        backends.setAccessible(true);
        backends.set(devices.get(Session.current()), List.of(backend));
        context.leave();
        return context;
    }
}
