package org.gleba.interop.gl;

import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.ir.emit.DeviceContract;
import org.gleba.interop.loader.Needs;

class GlDeviceTest extends DeviceContract {
    @Override
    protected DriverDevice device() {
        return Needs.openGl();
    }
}
