package org.gleba.interop.csource;

import java.util.ArrayList;
import java.util.List;

/** The kernels and device variables among declarations. */
final class Candidates {
    final List<KernelCandidate> kernels = new ArrayList<>();
    final List<VariableCandidate> variables = new ArrayList<>();

    private final Words words;

    Candidates(Words words, List<Declaration> declarations) {
        this.words = words;
        for (Declaration declaration : declarations) {
            if (declaration.instance || declaration.declarators.isEmpty()) {
                continue;
            }
            if (declaration.has("__global__") && declaration.body >= 0) {
                int name = declaration.declarators.getLast();
                kernels.add(new KernelCandidate(
                        qualified(declaration, name),
                        declaration.template,
                        parameters(declaration.parameters),
                        words.site(name).marker()));
            } else if (definesVariables(declaration)) {
                for (int name : declaration.declarators) {
                    variables.add(new VariableCandidate(
                            qualified(declaration, name), words.site(name).marker()));
                }
            }
        }
    }

    private boolean definesVariables(Declaration declaration) {
        return declaration.kind == Declaration.Kind.VARIABLE
                && declaration.inDeviceMemory()
                && !declaration.template
                && !declaration.has("__shared__")
                && (!declaration.has("extern") || declaration.initialized);
    }

    private String qualified(Declaration declaration, int name) {
        int first = name;
        while (words.is(first - 1, "::") && words.isName(first - 2)) {
            first -= 2;
        }
        StringBuilder text = new StringBuilder(declaration.scope);
        for (int i = first; i <= name; i++) {
            text.append(words.text(i));
        }
        return text.toString();
    }

    private List<String> parameters(int open) {
        int close = words.after(open) - 1;
        List<String> names = new ArrayList<>();
        if (close == open + 1 || (close == open + 2 && words.is(open + 1, "void"))) {
            return names;
        }
        String name = "";
        boolean typed = false;
        boolean inDefault = false;
        boolean anglesClose = true;
        for (int i = open + 1, next; i < close; i = next) {
            next = words.after(i);
            if (words.is(i, ",")) {
                names.add(name);
                name = "";
                typed = false;
                inDefault = false;
            } else if (words.is(i, "<") && anglesClose && words.isIdentifier(i - 1)) {
                int after = words.afterAngles(i, close);
                anglesClose = after >= 0;
                next = Math.max(next, after);
            } else if (inDefault || words.is(i, "=")) {
                inDefault = true;
            } else if (words.is(i, "(") && words.is(i + 1, "*")) {
                name = words.isName(next - 2) ? words.text(next - 2) : name;
            } else {
                name = typed && words.isName(i) && !words.is(i - 1, "::") ? words.text(i) : name;
                typed |= words.isName(i) || Keywords.isType(words.text(i)) || words.is(i, "decltype");
            }
        }
        names.add(name);
        return names;
    }
}
