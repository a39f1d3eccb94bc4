package org.gleba.interop.cuda;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.gleba.interop.backend.Backend.Finding;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.ir.emit.DeviceContract;

/** Needs a GPU, which no test machine can be required to have. */
class CudaDeviceTest extends DeviceContract {
    @Override
    protected DriverDevice device() {
        CudaBackend backend = new CudaBackend();
        for (Finding finding : backend.diagnose()) {
            assumeTrue(finding.found(), "needs " + finding.subject() + ": " + finding.detail());
        }
        return backend.devices().getFirst();
    }
}
