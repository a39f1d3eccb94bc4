package org.gleba.interop.csource;

/** Headers that stand in for those that NVRTC lacks. */
final class StandIns {
    private StandIns() {}

    static boolean covers(String name) {
        return name.equals("cuda_runtime.h");
    }
}
