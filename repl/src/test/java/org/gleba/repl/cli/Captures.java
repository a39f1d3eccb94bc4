package org.gleba.repl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Makes and replays captures in a folder, on {@code cpu}. */
record Captures(Path folder) {
    Path file() {
        return folder.resolve("launch.zip");
    }

    /** The script finds the capture's path in {@code FILE}. */
    Transcript run(String script) {
        return Transcript.of(
                "", Map.of("GLEBA_DEVICE", "cpu"), "-e", "let FILE = args[0]\n" + script, file().toString());
    }

    void capture(String script) {
        Transcript run = run(script);
        assertThat(run.status()).as(run.err()).isZero();
    }

    Transcript replay(String... flags) {
        List<String> words = new ArrayList<>(List.of("replay", file().toString()));
        words.addAll(List.of(flags));
        return Transcript.of("", Map.of(), words.toArray(new String[0]));
    }

    Transcript replayEdited(String source, String... flags) throws IOException {
        List<String> words = new ArrayList<>(List.of(flags));
        words.addAll(List.of(
                "--kernel",
                Files.writeString(folder.resolve("edited.gleba"), source).toString()));
        return replay(words.toArray(new String[0]));
    }

    Map<String, byte[]> entries() throws IOException {
        Map<String, byte[]> entries = new LinkedHashMap<>();
        try (ZipFile zip = new ZipFile(file().toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                entries.put(entry.getName(), zip.getInputStream(entry).readAllBytes());
            }
        }
        return entries;
    }

    String text(String entry) throws IOException {
        return new String(Objects.requireNonNull(entries().get(entry), entry), StandardCharsets.UTF_8);
    }

    void repack(Consumer<Map<String, byte[]>> change) throws IOException {
        Map<String, byte[]> entries = entries();
        change.accept(entries);
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file()))) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue());
            }
        }
    }

    /** Renews the manifest's digest too. */
    void editManifest(String pattern, String replacement) throws IOException, NoSuchAlgorithmException {
        String old = text("manifest.json");
        assertThat(old).containsPattern(pattern);
        byte[] manifest = old.replaceFirst(pattern, replacement).getBytes(StandardCharsets.UTF_8);
        String digest =
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(manifest));
        repack(entries -> {
            entries.put("manifest.json", manifest);
            entries.put("manifest.sha256", (digest + "  manifest.json\n").getBytes(StandardCharsets.UTF_8));
        });
    }
}
