package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.gleba.interop.backend.KernelFacts;
import org.gleba.interop.backend.Preferences;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.pass.LoopEscape;
import org.gleba.interop.ir.pass.LoopLimit;
import org.gleba.interop.ir.pass.RangeProof;
import org.jspecify.annotations.Nullable;

/**
 * The compiled forms of one kernel. A launch runs the form without the checks that its sizes prove cannot fail, which
 * for most kernels is all of them. The last few proofs are reused when the numbers behind them come again.
 */
final class Variants {
    /** After this many forms, a launch makes do with one that checks more than it needs to. */
    private static final int MOST_FORMS = 4;
    /** A loop may launch one kernel at several sizes in turn, as the layers of a network do. */
    private static final int MOST_PROOFS = 8;
    /** A launch of this many threads hides the cost of a proof. */
    private static final long LARGE_LAUNCH = 1 << 20;
    /** Small launches earn a credit each, and a proof costs this many, so ever-changing sizes do not slow a loop. */
    private static final int PROOF_COST = 256;

    /** About as many proofs as take the time of compiling the form with all its checks. */
    private static final int PROOF_CREDIT = 8192 * PROOF_COST;

    private final DeviceContext context;
    private final Kernel kernel;
    private final @Nullable LoopLimit limit;
    private final boolean checked;
    private final int[] inputs;
    private final List<Form> forms = new ArrayList<>();
    private final List<Proof> proofs = new ArrayList<>();
    private @Nullable Proof lastUsed;
    private @Nullable Preferences preferences;
    private int credit = PROOF_CREDIT;

    /** The form that suits launches of this geometry with these words. */
    private static final class Proof {
        final Geometry geometry;
        final long[] words;
        final Form form;

        Proof(Geometry geometry, long[] words, Form form) {
            this.geometry = geometry;
            this.words = words.clone();
            this.form = form;
        }
    }

    Variants(DeviceContext context, Kernel kernel, @Nullable LoopLimit limit) {
        this.limit = limit;
        this.context = context;
        this.kernel = kernel;
        checked = kernel.mayFault();
        BitSet read = checked ? RangeProof.inputs(kernel) : new BitSet();
        inputs = new int[read.cardinality()];
        for (int i = 0, word = -1; i < inputs.length; i++) {
            word = read.nextSetBit(word + 1);
            inputs[i] = word;
        }
    }

    Form choose(Geometry geometry, long[] words) {
        Proof known = recall(geometry, words);
        if (known != null) {
            credit = Math.min(credit + 1, PROOF_CREDIT);
            return known.form;
        }
        boolean large = (long) geometry.x() * geometry.y() >= Math.ceilDiv(LARGE_LAUNCH, geometry.z());
        if (checked && !large) {
            if (credit < PROOF_COST) {
                credit++;
                return formFor(new BitSet());
            }
            credit -= PROOF_COST;
        }
        Form form = formFor(checked ? RangeProof.unreachable(kernel, geometry, words) : new BitSet());
        if (proofs.size() == MOST_PROOFS) {
            proofs.removeFirst();
        }
        lastUsed = new Proof(geometry, words, form);
        proofs.add(lastUsed);
        return form;
    }

    private @Nullable Proof recall(Geometry geometry, long[] words) {
        Proof last = lastUsed;
        if (last != null && (!checked || holds(last, geometry, words))) {
            return last;
        }
        for (int i = proofs.size() - 1; i >= 0; i--) {
            if (holds(proofs.get(i), geometry, words)) {
                lastUsed = proofs.get(i);
                return lastUsed;
            }
        }
        return null;
    }

    private boolean holds(Proof proof, Geometry geometry, long[] words) {
        for (int input : inputs) {
            if (words[input] != proof.words[input]) {
                return false;
            }
        }
        return geometry == proof.geometry || geometry.equals(proof.geometry);
    }

    private Form formFor(BitSet proved) {
        Form best = null;
        for (Form form : forms) {
            BitSet unproved = (BitSet) form.omitted.clone();
            unproved.andNot(proved);
            if (unproved.isEmpty() && (best == null || form.omitted.cardinality() > best.omitted.cardinality())) {
                best = form;
            }
        }
        boolean full = forms.size() >= MOST_FORMS;
        if (best != null && (full || best.omitted.equals(proved))) {
            return best;
        }
        return add(full ? new BitSet() : proved);
    }

    private Form add(BitSet omitted) {
        Kernel code = checked ? LoopEscape.apply(RangeProof.prune(kernel, omitted), context.target()) : kernel;
        Form form = new Form(context, limit == null ? code : limit.watch(code), omitted);
        if (preferences != null) {
            form.prefer(preferences);
        }
        forms.add(form);
        return form;
    }

    /** Of the form that was chosen last, or else of the one with all its checks. */
    KernelFacts facts() {
        return (lastUsed != null ? lastUsed.form : formFor(new BitSet())).facts();
    }

    void prefer(Preferences wanted) {
        preferences = wanted;
        for (Form form : forms) {
            form.prefer(wanted);
        }
    }

    /** No queued work uses the kernel. */
    void unload() {
        lastUsed = null;
        proofs.clear();
        while (!forms.isEmpty()) {
            forms.removeLast().close();
        }
    }
}
