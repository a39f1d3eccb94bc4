package org.gleba.stdlib.files;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Semaphore;
import javax.sound.sampled.DataLine;
import javax.sound.sampled.Mixer;
import javax.sound.sampled.SourceDataLine;
import javax.sound.sampled.spi.MixerProvider;

/** A sound device that keeps what it plays. It has so many channels that no real device is chosen instead. */
public final class RecordingMixers extends MixerProvider {
    static final int CHANNELS = 999;
    /** At this rate the line never has room. */
    static final int STALLING_RATE = 1234;

    static final ByteArrayOutputStream PLAYED = new ByteArrayOutputStream();
    static final List<String> CALLS = Collections.synchronizedList(new ArrayList<>());
    static final Semaphore STALLED = new Semaphore(0);

    private static final Mixer.Info INFO = new Mixer.Info("recording", "", "", "") {};

    @Override
    public Mixer.Info[] getMixerInfo() {
        return new Mixer.Info[] {INFO};
    }

    @Override
    public Mixer getMixer(Mixer.Info info) {
        if (info != null && info != INFO) {
            throw new IllegalArgumentException("another provider's mixer");
        }
        return proxy(Mixer.class, (_, method, arguments) -> switch (method.getName()) {
            case "isLineSupported" -> ((DataLine.Info) arguments[0]).getFormats()[0].getChannels() == CHANNELS;
            case "getMaxLines" -> 1;
            case "getLine" -> line(((DataLine.Info) arguments[0]).getFormats()[0].getSampleRate() == STALLING_RATE);
            default -> throw new UnsupportedOperationException(method.getName());
        });
    }

    private static SourceDataLine line(boolean stalls) {
        PLAYED.reset();
        CALLS.clear();
        return proxy(SourceDataLine.class, (_, method, arguments) -> switch (method.getName()) {
            case "isOpen" -> true;
            case "available" -> {
                STALLED.release(stalls ? 1 : 0);
                yield stalls ? 0 : 100_001;
            }
            case "write" -> {
                int length = (int) arguments[2];
                if (length % (2 * CHANNELS) != 0) {
                    throw new IllegalArgumentException("part of a frame");
                }
                PLAYED.write((byte[]) arguments[0], (int) arguments[1], length);
                yield length;
            }
            default -> CALLS.add(method.getName());
        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(
                Proxy.newProxyInstance(RecordingMixers.class.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
