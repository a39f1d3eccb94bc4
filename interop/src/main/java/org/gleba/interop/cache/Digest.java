package org.gleba.interop.cache;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A short name for a sequence of texts, for keys that would be too long to keep whole. */
public final class Digest {
    private final MessageDigest sha;

    public Digest() {
        try {
            sha = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }

    /** Empty for a file that cannot be read. */
    public static String ofFile(Path file) {
        try {
            return Files.isRegularFile(file)
                    ? new Digest().add(Files.readAllBytes(file)).finish()
                    : "";
        } catch (IOException _) {
            return "";
        }
    }

    public Digest add(String text) {
        return add(text.getBytes(StandardCharsets.UTF_8));
    }

    public Digest add(byte[] bytes) {
        sha.update(ByteBuffer.allocate(Integer.BYTES).putInt(0, bytes.length));
        sha.update(bytes);
        return this;
    }

    public String finish() {
        return HexFormat.of().formatHex(sha.digest());
    }
}
