package org.gleba.interop.csource;

import java.util.BitSet;
import java.util.List;

/** Takes dropped declarations out of their files. */
final class Blanking {
    private final Words words;
    private final BitSet dropped = new BitSet();

    private Blanking(Words words) {
        this.words = words;
    }

    static void apply(Words words, List<Declaration> declarations) {
        Blanking blanking = new Blanking(words);
        blanking.blank(declarations);
        blanking.restoreSharedCalls();
        blanking.useConstants(declarations);
    }

    private void blank(List<Declaration> declarations) {
        for (Declaration declaration : declarations) {
            if (declaration.dropped) {
                blank(declaration.start, declaration.end);
            } else {
                blank(declaration.members);
            }
        }
    }

    private void blank(int start, int end) {
        dropped.set(start, end);
        for (int i = start; i < end; i++) {
            Word.Site site = words.site(i);
            Word.Site before = words.site(Math.max(start, i - 1));
            if (i == start || !site.equals(before)) {
                boolean follows = before.file().equals(site.file()) && before.last() < site.first();
                site.file().blank(follows ? before.last() + 1 : site.first(), site.last());
            }
        }
    }

    /** One macro's call may give both a kernel and the host function that launches it. The kernel is written out. */
    private void restoreSharedCalls() {
        for (int start = 0, end = 0; start < words.size(); start = end) {
            Word.Site site = words.site(start);
            int gone = 0;
            for (; end < words.size() && words.site(end).equals(site); end++) {
                gone += dropped.get(end) ? 1 : 0;
            }
            if (gone > 0 && gone < end - start) {
                StringBuilder text = new StringBuilder();
                for (int i = start; i < end; i++) {
                    text.append(dropped.get(i) ? "" : words.text(i) + " ");
                }
                site.file().addAfter(site.last(), text.toString());
            }
        }
    }

    /** The compiler would warn of a constant that only host code used. */
    private void useConstants(List<Declaration> declarations) {
        for (Declaration declaration : declarations) {
            Word.Site end = words.site(declaration.end - 1);
            if (declaration.kind != Declaration.Kind.VARIABLE
                    || declaration.dropped
                    || declaration.forDevice()
                    || declaration.template
                    || declaration.instance
                    || !end.likely()
                    || end.first() != end.last()
                    || !end.file().tokens.get(end.last()).is(";")
                    || !end.file().endsLine(end.last())) {
                continue;
            }
            for (int name : declaration.declarators) {
                if (!words.is(name - 1, "::")
                        && words.site(name)
                                .file()
                                .tokens
                                .get(words.site(name).first())
                                .is(words.text(name))) {
                    end.file().addAfter(end.last(), " static_assert(sizeof(&" + words.text(name) + "), \"\");");
                }
            }
        }
    }
}
