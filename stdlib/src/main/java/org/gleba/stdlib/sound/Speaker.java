package org.gleba.stdlib.sound;

import com.oracle.truffle.api.TruffleSafepoint;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.LineUnavailableException;
import javax.sound.sampled.SourceDataLine;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Buffer;
import org.gleba.language.values.Errors;
import org.gleba.stdlib.io.Pieces;

/** Plays on the default sound device. It waits outside the device, so that the script can be interrupted. */
public final class Speaker {
    private static final long PAUSE_MILLIS = 5;

    private final SourceDataLine line;
    private final int frameBytes;
    /** A piece may end within a frame, and a line takes only whole ones. */
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream();

    private Speaker(SourceDataLine line, int frameBytes) {
        this.line = line;
        this.frameBytes = frameBytes;
    }

    /** Returns when the sound has ended. */
    public static void play(Buffer samples, int rate) {
        Encoding held = Encoding.of(samples.dtype());
        AudioFormat format = new AudioFormat(rate, Short.SIZE, Channels.of(samples), true, false);
        try (SourceDataLine line = find(format)) {
            line.open(format);
            line.start();
            Speaker speaker = new Speaker(line, format.getFrameSize());
            Pieces.download(samples, held.to(Encoding.PCM_16).into(speaker::feed));
            // Only the line's own buffer, about half a second, is left to wait for.
            line.drain();
        } catch (LineUnavailableException | IOException failure) {
            throw new GlebaError(ErrorKind.DEVICE, "the sound device is not available: " + failure.getMessage());
        }
    }

    private static SourceDataLine find(AudioFormat format) throws LineUnavailableException {
        try {
            return AudioSystem.getSourceDataLine(format);
        } catch (IllegalArgumentException _) {
            throw new GlebaError(
                    ErrorKind.DEVICE,
                    "there is no sound device that plays " + Errors.count(format.getChannels(), "channel") + " at "
                            + (long) format.getSampleRate() + " Hz",
                    "save(\"sound.wav\", samples) writes a file to play elsewhere");
        }
    }

    private void feed(MemorySegment piece) throws IOException {
        pending.writeBytes(piece.toArray(ValueLayout.JAVA_BYTE));
        byte[] bytes = pending.toByteArray();
        int done = 0;
        while (bytes.length - done >= frameBytes) {
            int room = Math.min(line.available(), bytes.length - done) / frameBytes * frameBytes;
            if (room > 0) {
                done += line.write(bytes, done, room);
            }
            pause();
        }
        pending.reset();
        pending.write(bytes, done, bytes.length - done);
    }

    private void pause() throws IOException {
        if (!line.isOpen()) {
            throw new IOException("it was closed while playing");
        }
        TruffleSafepoint.setBlockedThreadInterruptible(null, (Long millis) -> Thread.sleep(millis), PAUSE_MILLIS);
    }
}
