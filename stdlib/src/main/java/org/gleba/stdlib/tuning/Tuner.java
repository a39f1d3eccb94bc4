package org.gleba.stdlib.tuning;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.cache.Digest;
import org.gleba.interop.gpu.CallTimer;
import org.gleba.interop.gpu.Device;
import org.gleba.language.device.Session;
import org.gleba.language.runtime.ScriptFiles;
import org.gleba.language.values.MapValue;

/** One call of {@code tune}: it recalls the winner, or searches for it. Either way the winner runs last. */
final class Tuner {
    private final Request request;
    private final Winners winners;
    private final CallTimer timer;
    private final Runner runner;

    private Tuner(Request request, Winners winners, CallTimer timer, Runner runner) {
        this.request = request;
        this.winners = winners;
        this.timer = timer;
        this.runner = runner;
    }

    static MapValue run(Request request, Winners winners) {
        Session session = Session.current();
        try (CallTimer timer = new CallTimer(session.devices());
                Runner runner = new Runner(request, session.devices(), timer)) {
            return new Tuner(request, winners, timer, runner).run(session.device());
        }
    }

    private MapValue run(Device device) {
        Fingerprint before = request.fingerprint();
        boolean remembers = request.remember() && before.isComplete();
        Object driver = device.info().attributes().getOrDefault("driver_version", "");
        List<String> key = List.of("tune", device.kind(), device.info().name(), driver.toString(), before.key());
        runner.prepare();
        Findings known = remembers && !request.refresh() ? winners.find(key) : null;
        if (known != null && applies(known, before) && stillWorks(known)) {
            return result(known, true);
        }
        timer.noteSourceFiles();
        List<Trial> trials = new Search(request, runner).run();
        String work = runner.verify(Trial.ranking(trials).getFirst());
        Findings findings = new Findings(work, unchangedSince(before), sourceFiles(), trials);
        if (remembers) {
            winners.keep(key, findings);
        }
        return result(findings, false);
    }

    private boolean applies(Findings known, Fingerprint now) {
        return known.trials().size() == request.space().size()
                && now.changeable().entrySet().containsAll(known.values().entrySet())
                && known.files().entrySet().stream().allMatch(file -> isUnchanged(file.getKey(), file.getValue()));
    }

    private static boolean isUnchanged(String path, String digest) {
        try {
            Path file = Path.of(path);
            return ScriptFiles.directlyReadable().test(file)
                    && Digest.ofFile(file).equals(digest);
        } catch (InvalidPathException _) {
            return false;
        }
    }

    private boolean stillWorks(Findings known) {
        int winner = known.winner();
        return runner.attempt(() -> runner.verify(winner).equals(known.work())
                        ? known.trials().get(winner)
                        : Trial.failed("value", "it launches other work"))
                .worked();
    }

    /** What the search itself changed, such as a count of calls, is no input to it. */
    private Map<String, String> unchangedSince(Fingerprint before) {
        Map<String, String> values = new HashMap<>(before.changeable());
        values.entrySet().retainAll(request.fingerprint().changeable().entrySet());
        return values;
    }

    private Map<String, String> sourceFiles() {
        Map<String, String> files = new HashMap<>();
        timer.sourceFiles().forEach((file, digest) -> files.put(file.toString(), digest));
        return files;
    }

    private MapValue result(Findings findings, boolean remembered) {
        int winner = findings.winner();
        return request.space()
                .configuration(winner)
                .withMembers(Map.of(
                        "seconds",
                        findings.trials().get(winner).seconds(),
                        "trials",
                        new TrialsValue(request.space(), findings.trials()),
                        "remembered",
                        remembered));
    }
}
