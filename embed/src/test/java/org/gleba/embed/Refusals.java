package org.gleba.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class Refusals {
    private Refusals() {}

    static void assertRefused(String kind, String words, Runnable work) {
        assertThatThrownBy(() -> Bridge.run(() -> {
                    work.run();
                    return work;
                }))
                .hasMessageContaining(words)
                .isInstanceOfSatisfying(
                        GlebaException.class, error -> assertThat(error.kind()).isEqualTo(kind));
    }
}
