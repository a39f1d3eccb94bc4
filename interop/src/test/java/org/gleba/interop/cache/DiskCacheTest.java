package org.gleba.interop.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.gleba.interop.loader.ChildJvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskCacheTest {
    private static final List<String> KEY = List.of("cuda", "sm_90", "void k() {}");
    private static final byte[] CODE = {1, 2, 3, 0, -1};
    private static final int LIMIT = 100_000;

    @TempDir
    Path folder;

    @Test
    void findsOnlyTheSameKey() {
        assertThat(new DiskCache(folder.resolve("new")).store(KEY, CODE)).isTrue();
        DiskCache later = new DiskCache(folder.resolve("new"));

        assertThat(later.find(KEY)).isEqualTo(CODE);
        assertThat(later.find(List.of("cuda", "sm_90void k() {}", ""))).isNull();
    }

    @Test
    void readsAndWritesTheSampleOfVersion1() throws IOException {
        try (InputStream in = getClass().getResourceAsStream("version-1.kernel")) {
            byte[] sample = in.readAllBytes();
            assertThat(new Entry(KEY).decode(sample)).isEqualTo(CODE);
            assertThat(new Entry(KEY).encode(CODE)).isEqualTo(sample);
            assertThat(new Entry(List.of("cuda", "sm_80", "void k() {}")).decode(sample))
                    .isNull();
        }
    }

    @Test
    void anyDamageIsAMissThatAStoreRepairs() throws IOException {
        DiskCache cache = new DiskCache(folder);
        byte[] sound = new Entry(KEY).encode(CODE);
        for (int i = 0; i < sound.length; i++) {
            byte[] flipped = sound.clone();
            flipped[i] ^= 4;
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(sound, i))) {
                Files.write(path(KEY), damaged);
                assertThat(cache.find(KEY)).isNull();
            }
        }
        cache.store(KEY, CODE);
        assertThat(cache.find(KEY)).isEqualTo(CODE);
    }

    @Test
    void aFolderThatCannotBeMadeIsNoError() throws IOException {
        DiskCache cache = new DiskCache(Files.createFile(folder.resolve("file")).resolve("cache"));

        assertThat(cache.store(KEY, CODE)).isFalse();
        assertThat(cache.find(KEY)).isNull();
    }

    @Test
    void evictsTheLeastRecentlyUsedAndNothingElse() throws IOException {
        DiskCache cache = new DiskCache(folder, LIMIT);
        Path foreign = Files.write(folder.resolve("notes.txt"), new byte[LIMIT]);
        Files.setLastModifiedTime(foreign, FileTime.fromMillis(0));
        for (int i = 0; i < 9; i++) {
            cache.store(key(i), code(i));
            Files.setLastModifiedTime(path(key(i)), FileTime.fromMillis(10_000L * (i + 1)));
        }
        cache.find(key(0));
        cache.store(key(9), code(9));

        assertThat(List.of(path(key(0)), path(key(8)), path(key(9)), foreign)).allMatch(Files::exists);
        assertThat(path(key(1))).doesNotExist();
    }

    @Test
    void aDamagedLedgerIsCountedAfresh() throws IOException {
        DiskCache cache = new DiskCache(folder, LIMIT);
        for (int i = 0; i < 20; i++) {
            Files.write(folder.resolve(Ledger.FILE_NAME), new byte[16]);
            cache.store(key(i), code(i));
        }
        assertThat(storedBytes()).isBetween(1L, (long) LIMIT);
    }

    @Test
    void twoProcessesShareAFolder() throws Exception {
        Process first = ChildJvm.start(DiskCacheTest.class, Map.of(), folder.toString(), "1");
        Process second = ChildJvm.start(DiskCacheTest.class, Map.of(), folder.toString(), "2");

        assertThat(ChildJvm.output(first) + ChildJvm.output(second)).isEmpty();
        assertThat(storedBytes()).isBetween(1L, (long) LIMIT);
        assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith("draft"));
    }

    /** Stores and reads at random, and prints whatever comes back wrong. */
    public static void main(String[] arguments) {
        DiskCache cache = new DiskCache(Path.of(arguments[0]), LIMIT);
        Random random = new Random(Long.parseLong(arguments[1]));
        for (int turn = 0; turn < 600; turn++) {
            int i = random.nextInt(16);
            byte[] found = cache.find(key(i));
            if (found == null) {
                cache.store(key(i), code(i));
            } else if (!Arrays.equals(found, code(i))) {
                System.out.println("entry " + i + " is wrong");
            }
        }
    }

    private long storedBytes() {
        return Arrays.stream(folder.toFile().listFiles())
                .mapToLong(File::length)
                .sum();
    }

    private Path path(List<String> key) {
        return folder.resolve(new Entry(key).fileName());
    }

    private static List<String> key(int number) {
        return List.of("kernel " + number);
    }

    private static byte[] code(int number) {
        byte[] code = new byte[LIMIT / 10];
        new Random(number).nextBytes(code);
        return code;
    }
}
