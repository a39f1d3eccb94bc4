package org.gleba.stdlib.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SoundTest extends FileScripts {
    /** Mono at 8000 Hz, with a chunk of odd length before the format. */
    private static byte[] file(int tag, int bits, boolean extensible, String hex) {
        byte[] data = HexFormat.of().parseHex(hex);
        ByteBuffer file =
                ByteBuffer.allocate((extensible ? 78 : 54) + data.length).order(ByteOrder.LITTLE_ENDIAN);
        file.put("RIFF????WAVELIST\1\0\0\0x\0fmt ".getBytes(StandardCharsets.US_ASCII));
        file.putInt(extensible ? 40 : 16)
                .putShort((short) (extensible ? -2 : tag))
                .putShort((short) 1);
        file.putInt(8000).putInt(1000 * bits).putShort((short) (bits / 8)).putShort((short) bits);
        if (extensible) {
            file.putShort((short) 22)
                    .putShort((short) bits)
                    .putInt(4)
                    .putInt(tag)
                    .put(new byte[12]);
        }
        return file.put("data".getBytes(StandardCharsets.US_ASCII))
                .putInt(data.length)
                .put(data)
                .array();
    }

    @ParameterizedTest
    @CsvSource({
        "1, 8, 00c0",
        "1, 16, 00800040",
        "1, 24, 000080000040",
        "1, 32, 0000008000000040",
        "3, 32, 000080bf0000003f",
        "3, 64, 000000000000f0bf000000000000e03f"
    })
    void everyEncodingLoads(int tag, int bits, String hex) throws IOException {
        for (boolean extensible : new boolean[] {false, true}) {
            write("a.wav", file(tag, bits, extensible, hex));
            assertThat(
                            text(
                                    "[load(\"a.wav\").to_list(), load(\"a.wav\", dtype: i16).to_list(), sample_rate(\"a.wav\")]"))
                    .isEqualTo("[[-1.0, 0.5], [-32768, 16384], 8000]");
        }
    }

    @Test
    void floatsAreClampedToSixteenBits() throws Exception {
        run("save(\"a.wav\", buffer([[-2, 2], [nan, 0.5]]), rate: 22050)");
        try (AudioInputStream sound =
                AudioSystem.getAudioInputStream(folder.resolve("a.wav").toFile())) {
            assertThat(sound.getFormat().getSampleRate()).isEqualTo(22050);
            assertThat(sound.getFormat().getChannels()).isEqualTo(2);
            assertThat(HexFormat.of().formatHex(sound.readAllBytes())).isEqualTo("0080ff7f00000040");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"u8", "i16", "i32", "f32", "f64"})
    void everyEncodingComesBack(String dtype) {
        run("save(\"a.wav\", buffer([-1, 0.25, 0]), dtype: " + dtype + ")");
        assertThat(text("[load(\"a.wav\").to_list(), sample_rate(\"a.wav\")]")).isEqualTo("[[-1.0, 0.25, 0.0], 44100]");
    }

    @Test
    void badSoundsAreRefused() throws IOException {
        byte[] whole = file(1, 16, true, "00800040");
        for (int length = 0; length < whole.length; length++) {
            write("a.wav", Arrays.copyOf(whole, length));
            assertThat(error("io", "load(\"a.wav\")")).contains("a.wav");
        }
        write("a.wav", file(7, 8, false, "00"));
        assertThat(error("io", "load(\"a.wav\")")).contains("compressed");
        assertThat(error("value", "save(\"a.wav\", zeros([2, 44100]))")).contains("[frames, channels]");
        assertThat(error("value", "save(\"a.wav\", zeros(1), rate: 0)")).contains("rate");
        assertThat(error("type", "play(zeros(1, dtype: i64))")).contains("i64");
    }

    @Test
    void playingSendsEverySampleInWholeFrames() {
        int count = 200 * RecordingMixers.CHANNELS;
        run("play(arange(" + count + ").astype(i16).reshape([200, -1]))");
        ShortBuffer played = ByteBuffer.wrap(RecordingMixers.PLAYED.toByteArray())
                .order(ByteOrder.LITTLE_ENDIAN)
                .asShortBuffer();
        ShortBuffer expected = ShortBuffer.allocate(count);
        for (int at = 0; at < count; at++) {
            expected.put(at, (short) at);
        }
        assertThat(played).isEqualTo(expected);
        assertThat(RecordingMixers.CALLS).containsExactly("open", "start", "drain", "close");
    }

    @Test
    void playingCanBeInterrupted() throws Exception {
        String code = "play(zeros([1, " + RecordingMixers.CHANNELS + "]), rate: " + RecordingMixers.STALLING_RATE + ")";
        CompletableFuture<Throwable> end =
                CompletableFuture.runAsync(() -> run(code)).handle((_, failure) -> failure);
        assertThat(RecordingMixers.STALLED.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
        context.interrupt(Duration.ofMinutes(1));
        assertThat(end.get().getCause())
                .isInstanceOfSatisfying(
                        PolyglotException.class,
                        stop -> assertThat(stop.isInterrupted()).isTrue());
        assertThat(RecordingMixers.CALLS).containsExactly("open", "start", "close");
    }

    @Test
    void playingNeedsADeviceAndPermission() {
        assertThat(error("device", "play(zeros([1, 1000]))")).contains("no sound device");
        try (Context sealed = Context.create("gleba")) {
            assertThat(sealed.eval("gleba", "assert_error(\"permission\", fn() => play(zeros(1))).message")
                            .asString())
                    .contains("allowNativeAccess");
        }
    }
}
