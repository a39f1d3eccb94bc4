package org.gleba.repl.jupyter;

import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Signs messages and checks their signatures. An empty key turns both off, as the protocol says. */
final class Signer {
    private static final int MOST_REMEMBERED = 1 << 16;

    private final @Nullable Mac mac;
    private final SequencedSet<String> seen = new LinkedHashSet<>();

    Signer(String scheme, String key) {
        if (key.isEmpty()) {
            mac = null;
            return;
        }
        try {
            String algorithm = scheme.replace("hmac-", "Hmac").replace('_', '-');
            mac = Mac.getInstance(algorithm);
            mac.init(new SecretKeySpec(key.getBytes(StandardCharsets.UTF_8), algorithm));
        } catch (GeneralSecurityException _) {
            throw new BadMessage("there is no signature scheme '" + scheme + "'");
        }
    }

    synchronized byte[] sign(List<byte[]> parts) {
        if (mac == null) {
            return new byte[0];
        }
        parts.forEach(mac::update);
        return HexFormat.of().formatHex(mac.doFinal()).getBytes(StandardCharsets.US_ASCII);
    }

    synchronized void check(byte[] signature, List<byte[]> parts) {
        if (mac == null) {
            return;
        }
        if (!MessageDigest.isEqual(sign(parts), signature)) {
            throw new BadMessage("its signature is wrong");
        }
        if (!seen.add(new String(signature, StandardCharsets.US_ASCII))) {
            throw new BadMessage("it was sent before");
        }
        if (seen.size() > MOST_REMEMBERED) {
            seen.removeFirst();
        }
    }
}
