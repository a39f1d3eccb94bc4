package org.gleba.interop.gpu;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.util.Arrays;
import org.gleba.interop.ir.PrintLog;
import org.gleba.interop.ir.Program;
import org.gleba.interop.ir.Site;
import org.jspecify.annotations.Nullable;

/** Reads the {@link PrintLog} back after each launch that prints, so that its lines come before the script's next. */
final class PrintReader {
    private final DeviceContext context;
    private @Nullable Mailbox log;
    /** Whether a launch may have written to the log since it was last cleared. */
    private boolean unread;

    PrintReader(DeviceContext context) {
        this.context = context;
    }

    private Mailbox log() {
        if (log == null) {
            log = new Mailbox(context, (long) PrintLog.WORDS * Long.BYTES);
        }
        return log;
    }

    /** Comes before a launch is ordered, since it may wait for all work. */
    void prepare() {
        if (unread) {
            // The last launch was interrupted, and its lines are dropped.
            context.timeline.finish();
            log().clear((long) PrintLog.WORDS * Long.BYTES);
            unread = false;
        }
    }

    long logHandle() {
        unread = true;
        return log().handle();
    }

    void drain(Queue queue, Program program) {
        context.timeline.finish(queue);
        long claimed = 1 + log().read(Long.BYTES).get(JAVA_LONG, 0);
        long bytes = Math.min(claimed, PrintLog.WORDS) * Long.BYTES;
        long[] words = log().read(bytes).toArray(JAVA_LONG);
        log().clear(bytes);
        unread = false;
        KernelOutput output = context.settings.output();
        // In a log that overflowed, only a line that starts well before the end is sure to have been written.
        int limit = claimed > PrintLog.WORDS ? words.length - longestLine(program) : words.length;
        for (int at = 1; at < limit; ) {
            Site.Print site = (Site.Print) program.sites().get((int) words[at]);
            int end = at + 1 + valueCount(site);
            output.line(site, Arrays.copyOfRange(words, at + 1, end));
            at = end;
        }
        if (claimed > PrintLog.WORDS) {
            output.overflow(program.kernel().name());
        }
    }

    private static int longestLine(Program program) {
        int longest = 0;
        for (Site site : program.sites()) {
            if (site instanceof Site.Print print) {
                longest = Math.max(longest, 1 + valueCount(print));
            }
        }
        return longest;
    }

    private static int valueCount(Site.Print site) {
        int count = 0;
        for (Site.Piece piece : site.pieces()) {
            count += piece.type() == null ? 0 : 1;
        }
        return count;
    }

    void close() {
        if (log != null) {
            log.close();
        }
    }
}
