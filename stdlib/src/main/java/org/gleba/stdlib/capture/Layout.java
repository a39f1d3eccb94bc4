package org.gleba.stdlib.capture;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Transfers;

/** What the writer and the reader of a capture agree on. docs/capture.md describes the format. */
final class Layout {
    static final String FORMAT = "gleba capture";
    static final int VERSION = 1;
    static final String MANIFEST = "manifest.json";
    static final String MANIFEST_DIGEST = "manifest.sha256";

    /** The zip's comment is this, and then the digest of every byte before that digest. */
    static final String SEAL = "sha256:";

    static final int DIGEST_CHARS = 64;
    static final int MOST_LAUNCHES = 10_000;
    static final int MOST_MANIFEST_BYTES = 64 << 20;
    static final int MOST_SOURCE_BYTES = 256 << 20;

    /** Memory is replayed at the same distance from a multiple of this, since kernels may depend on alignment. */
    static final int ALIGNMENT = 256;

    private Layout() {}

    static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException absent) {
            throw new IllegalStateException(absent);
        }
    }

    static String finish(MessageDigest digest) {
        return HexFormat.of().formatHex(digest.digest());
    }

    static String digestOf(byte[] bytes) {
        return HexFormat.of().formatHex(newDigest().digest(bytes));
    }

    static String digestOf(Buffer contents) {
        MessageDigest digest = newDigest();
        Transfers.download(contents, (_, piece) -> digest.update(piece.asByteBuffer()));
        return finish(digest);
    }

    /** Whether the name stays inside any folder that it is resolved against, on every system. */
    static boolean isPlainName(String name) {
        for (String part : name.split("/", -1)) {
            if (part.isEmpty() || part.equals(".") || part.equals("..")) {
                return false;
            }
        }
        return name.chars().noneMatch(c -> c == '\\' || c == ':' || Character.isISOControl(c));
    }
}
