package org.gleba.interop.csource;

/** A token after the expansion of macros. */
record Word(Token token, Site site) {
    /**
     * The tokens of a file that words came from: one token, or a macro's call.
     *
     * @param branch the index of the last token of the conditional directive that governs them, or -1
     * @param likely whether the preprocessor is expected to keep them
     */
    record Site(EditedFile file, int first, int last, int branch, boolean likely) {
        String marker() {
            return file.marker(branch);
        }
    }
}
