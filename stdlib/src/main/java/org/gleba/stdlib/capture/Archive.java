package org.gleba.stdlib.capture;

import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.gleba.interop.gpu.Buffer;
import org.gleba.language.values.Printer;
import org.gleba.stdlib.io.Pieces;

/** A capture's zip, of which every byte has been checked by the time it is open. */
final class Archive implements AutoCloseable {
    /** Deflate cannot do better. */
    private static final int BEST_RATIO = 1032;

    private final ZipFile zip;
    private final Fields manifest;
    private final Fields entries;

    private Archive(ZipFile zip, Path file) throws IOException {
        this.zip = zip;
        checkDirectory(Files.size(file));
        byte[] text = read(Layout.MANIFEST, Layout.MOST_MANIFEST_BYTES);
        manifest = parse(text);
        if (!Layout.FORMAT.equals(manifest.text("format"))) {
            throw new Damage("it is not a capture");
        }
        long version = manifest.count("version", Long.MAX_VALUE);
        if (version > Layout.VERSION) {
            throw new Damage(
                    "it has version " + version + " of the format, and this Gleba reads up to " + Layout.VERSION,
                    "replay it with a newer Gleba");
        }
        String listed = new String(read(Layout.MANIFEST_DIGEST, 1 << 10), StandardCharsets.UTF_8);
        if (!listed.equals(Layout.digestOf(text) + "  " + Layout.MANIFEST + "\n")) {
            throw altered(Layout.MANIFEST);
        }
        entries = manifest.object("entries");
        checkEntries();
        checkSeal(file);
    }

    static Archive open(Path file) throws IOException {
        ZipFile zip = null;
        Archive archive = null;
        try {
            zip = new ZipFile(file.toFile());
            archive = new Archive(zip, file);
            return archive;
        } catch (ZipException | EOFException | IllegalArgumentException _) {
            throw new Damage("it is not a whole zip file");
        } finally {
            if (archive == null && zip != null) {
                zip.close();
            }
        }
    }

    private void checkDirectory(long fileBytes) {
        Set<String> names = new HashSet<>();
        long room = fileBytes;
        for (ZipEntry entry : Collections.list(zip.entries())) {
            String name = entry.getName();
            if (!Layout.isPlainName(entry.isDirectory() ? name.substring(0, name.length() - 1) : name)) {
                throw new Damage("the name of its entry " + Printer.brief(name) + " may leave the folder");
            } else if (!names.add(name)) {
                throw new Damage("it has two entries " + Printer.brief(name));
            }
            long stored = entry.getCompressedSize();
            if (stored < 0 || stored > room || entry.getSize() < 0 || entry.getSize() / BEST_RATIO > stored) {
                throw new Damage("its entry " + Printer.brief(name) + " claims a size that it cannot have");
            }
            room -= stored;
        }
    }

    private static Fields parse(byte[] text) {
        try {
            return Fields.of(JsonParser.parseString(new String(text, StandardCharsets.UTF_8)));
        } catch (JsonParseException _) {
            throw new Damage("its manifest is not JSON");
        }
    }

    private void checkEntries() throws IOException {
        for (ZipEntry entry : Collections.list(zip.entries())) {
            String name = entry.getName();
            boolean own = name.equals(Layout.MANIFEST) || name.equals(Layout.MANIFEST_DIGEST);
            if (!own && !entry.isDirectory() && !entries.has(name)) {
                throw new Damage("its manifest does not list the entry " + Printer.brief(name));
            }
        }
        for (String name : entries.names()) {
            if (entry(name).getSize() != size(name)) {
                throw altered(name);
            }
        }
        for (String name : entries.names()) {
            try (InputStream contents = open(name)) {
                if (!digest(contents, size(name)).equals(digestOf(name)) || contents.read() >= 0) {
                    throw altered(name);
                }
            } catch (ZipException | EOFException _) {
                throw altered(name);
            }
        }
    }

    /** This covers the zip's own headers. A capture that a zip tool has packed again has no seal. */
    private void checkSeal(Path file) throws IOException {
        String seal = zip.getComment();
        try (InputStream contents = Files.newInputStream(file)) {
            long sealed = Files.size(file) - Layout.DIGEST_CHARS;
            if (seal == null ? !endsWithoutComment(file) : !seal.equals(Layout.SEAL + digest(contents, sealed))) {
                throw new Damage("it does not match its checksum");
            }
        }
    }

    private static boolean endsWithoutComment(Path file) throws IOException {
        try (InputStream contents = Files.newInputStream(file)) {
            contents.skipNBytes(Files.size(file) - ZipFile.ENDHDR);
            return ByteBuffer.wrap(contents.readAllBytes())
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .getInt()
                    == ZipFile.ENDSIG;
        }
    }

    private static String digest(InputStream contents, long bytes) throws IOException {
        MessageDigest digest = Layout.newDigest();
        byte[] piece = new byte[(int) Math.min(bytes, 1 << 16)];
        for (long left = bytes; left > 0; ) {
            int count = contents.read(piece, 0, (int) Math.min(left, piece.length));
            if (count < 0) {
                throw new EOFException();
            }
            digest.update(piece, 0, count);
            left -= count;
        }
        return Layout.finish(digest);
    }

    private static Damage altered(String name) {
        return new Damage("its entry " + Printer.brief(name) + " does not match its checksum");
    }

    private ZipEntry entry(String name) {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null || entry.isDirectory()) {
            throw new Damage("it has no entry " + Printer.brief(name));
        }
        return entry;
    }

    Fields manifest() {
        return manifest;
    }

    long size(String name) {
        return entries.object(name).count("bytes", Long.MAX_VALUE);
    }

    String digestOf(String name) {
        return entries.object(name).text("sha256");
    }

    InputStream open(String name) throws IOException {
        return zip.getInputStream(entry(name));
    }

    byte[] read(String name, int mostBytes) throws IOException {
        long size = entry(name).getSize();
        if (size > mostBytes) {
            throw new Damage("its entry " + Printer.brief(name) + " is too large");
        }
        try (InputStream contents = open(name)) {
            return contents.readNBytes((int) size);
        }
    }

    /** Fills a buffer of the entry's size. */
    void upload(String name, Buffer target) throws IOException {
        if (size(name) != target.bytes()) {
            throw new Damage("its entry " + Printer.brief(name) + " has the wrong size for its memory");
        }
        try (InputStream contents = open(name)) {
            ReadableByteChannel channel = Channels.newChannel(contents);
            Pieces.upload(
                    target,
                    piece -> fill(piece.asByteBuffer(), channel),
                    target.context().defaultStream());
        }
    }

    private static void fill(ByteBuffer piece, ReadableByteChannel channel) throws IOException {
        while (piece.hasRemaining()) {
            if (channel.read(piece) < 0) {
                throw new IOException("it has changed while it was read");
            }
        }
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
