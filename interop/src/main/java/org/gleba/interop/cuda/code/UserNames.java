package org.gleba.interop.cuda.code;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/** The names by which a user asks for kernels and variables. */
public final class UserNames {
    private static final int MAX_LENGTH = 4096;
    private static final String PUNCTUATION = "_$:<>()[],*&+-.!|^~%=?/ ";

    private UserNames() {}

    /** A name without its template arguments or parameters. */
    public static String stem(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (name.charAt(i) == '<' || name.charAt(i) == '(') {
                return name.substring(0, i).strip();
            }
        }
        return name.strip();
    }

    /** The full names that a name may mean: itself if it is one, else those that add namespaces to it. */
    public static List<String> meanings(String name, Collection<String> full) {
        String wanted = name.replace(" ", "");
        boolean rooted = wanted.startsWith("::");
        Set<String> longer = new LinkedHashSet<>();
        for (String candidate : full) {
            String spelling = "::" + candidate.replace(" ", "");
            if (spelling.equals(rooted ? wanted : "::" + wanted)) {
                return List.of(candidate);
            }
            if (!rooted && spelling.endsWith("::" + wanted)) {
                longer.add(candidate);
            }
        }
        return List.copyOf(longer);
    }

    /** The one full name that a name means; null if there is none, and an error if there are several. */
    public static @Nullable String resolve(String name, Collection<String> full, String noun) {
        List<String> meanings = meanings(name, full);
        if (meanings.size() > 1) {
            throw ambiguous(name, meanings, noun);
        }
        return meanings.isEmpty() ? null : meanings.getFirst();
    }

    public static GlebaError ambiguous(String name, List<String> meanings, String noun) {
        return new GlebaError(
                ErrorKind.NAME,
                "`" + name + "` may mean any of these " + noun + "s: " + String.join("; ", meanings),
                "ask for one in full, as in ." + noun + "(\"" + meanings.getFirst() + "\")");
    }

    /**
     * The C++ for the address of a template's instance, or of the overload whose parameters end the name. The compiler
     * pastes it into a line of source, so it must be unable to leave that line or the brackets around it.
     */
    public static String address(String name) {
        boolean sound =
                name.length() <= MAX_LENGTH && !name.contains("//") && !name.contains("/*") && !name.contains("??");
        int depth = 0;
        int lastGroup = 0;
        for (int i = 0; i < name.length() && sound; i++) {
            char letter = name.charAt(i);
            lastGroup = letter == '(' && depth == 0 ? i : lastGroup;
            depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
            sound = depth >= 0
                    && (Character.isLetterOrDigit(letter) || PUNCTUATION.indexOf(letter) >= 0 || isCharacter(name, i));
        }
        boolean overload = name.endsWith(")");
        String kernel = overload ? name.substring(0, lastGroup).strip() : name;
        if (!sound || depth != 0 || !(kernel.endsWith(">") || kernel.equals(stem(kernel)))) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "that is not the name of a kernel",
                    "a template's instance is written as in gemm<float, 32>");
        }
        return overload ? "(void (*)" + name.substring(lastGroup) + ")&" + kernel : "&" + kernel;
    }

    /** Whether this is one of the quotes in a literal such as 'N'. */
    private static boolean isCharacter(String name, int at) {
        boolean opens = name.startsWith("'", at + 2) && Character.isLetterOrDigit(name.charAt(at + 1));
        boolean closes = name.startsWith("'", at - 2) && Character.isLetterOrDigit(name.charAt(at - 1));
        return name.charAt(at) == '\'' && (opens || closes);
    }
}
