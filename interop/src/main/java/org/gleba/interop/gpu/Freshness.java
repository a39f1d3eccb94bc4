package org.gleba.interop.gpu;

/** Which of a {@link Texture}'s two copies are out of date. */
final class Freshness {
    boolean imageStale;
    boolean texelsStale = true;

    /** What a recording took a texture's copies to be when it began, and what its work leaves them as. */
    static final class Change {
        final Freshness before = new Freshness();
        final Freshness after = new Freshness();
        boolean writes;

        Change(Freshness start) {
            before.become(start);
            after.become(start);
        }
    }

    void become(Freshness other) {
        imageStale = other.imageStale;
        texelsStale = other.texelsStale;
    }
}
