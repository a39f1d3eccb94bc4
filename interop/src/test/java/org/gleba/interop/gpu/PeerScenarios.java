package org.gleba.interop.gpu;

import org.gleba.interop.cuda.CudaBackend;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Scalar;

/** What {@link PeersTest} runs in processes whose driver is a stand-in with two GPUs. */
final class PeerScenarios {
    private static final long OTHER_PROCESS = 1;

    private PeerScenarios() {}

    public static void main(String[] arguments) {
        Devices devices = Fixtures.devices(new CudaBackend());
        DeviceContext first = devices.find("cuda:0").primaryContext();
        if (arguments[0].equals("copies")) {
            copies(first, devices.find("cuda:1").primaryContext());
        } else {
            sharing(first);
        }
    }

    private static void copies(DeviceContext from, DeviceContext into) {
        System.out.println(into.device().canAccess(from.device()));
        Buffer source = Buffer.allocate(from, Scalar.I32, 3, 4, 1024);
        Fills.constant(source, new long[] {1}, from.defaultStream());
        Transfers.across(source, into.defaultStream());
        Fills.constant(source, new long[] {2}, from.defaultStream());
        System.out.println(Peers.setAccess(into, from, true));
        System.out.println(Peers.setAccess(into, from, false));
        Buffer box = Views.cut(source, new Views.Run(1, 2, 1), new Views.Run(0, 3, 1), new Views.Run(4, 600, 1));
        Transfers.across(box, into.defaultStream());
    }

    private static void sharing(DeviceContext context) {
        Stream stream = context.defaultStream();
        Buffer own = Fixtures.filled(context, 128, 1, stream);
        byte[] key = SharedHandle.decode(Sharing.share(own)).key();
        own.close();
        try (Buffer next = Buffer.allocate(context, Scalar.I32, 128)) {
            System.out.println("reused: " + (next.address() == 0x1100000));
        }
        context.trim();

        attempt(context, handle(key, 129));
        attempt(context, handle(new byte[64], 128));
        Buffer opened = (Buffer) Sharing.open(context, handle(key, 128));
        Buffer again = (Buffer) Sharing.open(context, handle(key, 128));
        Stream other = context.newStream();
        other.waitFor((Event) Sharing.open(context, new SharedHandle(OTHER_PROCESS, key, null).encode()));
        Fills.constant(again, new long[] {1}, stream);
        again.close();
        opened.close();
        other.close();
    }

    private static String handle(byte[] key, long length) {
        SharedHandle.View view = new SharedHandle.View(Scalar.I32, new long[] {length}, new long[] {1}, 0);
        return new SharedHandle(OTHER_PROCESS, key, view).encode();
    }

    private static void attempt(DeviceContext context, String handle) {
        try {
            Sharing.open(context, handle);
        } catch (GlebaError error) {
            System.out.println(error.kind().label() + ": " + error.getMessage());
        }
    }
}
