package org.gleba.interop.gpu;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/**
 * A block of the host's memory that another context, the guest, uses in place. The memory stays until both sides have
 * closed it. The host's work is done at once, so only the host ever waits: for the guest's work, before it touches
 * the block. It takes the guest's lock for that while holding its own; the guest never takes the host's.
 */
public final class Registration {
    private final DriverContext hostDriver;
    private final Block hostBlock;
    private final DeviceContext guest;

    // Guarded by this object's monitor, under which no context's lock is taken.
    private int holds;
    private boolean orphaned;

    // Guarded by the guest's lock.
    private final List<WeakReference<Allocation>> aliases = new ArrayList<>();
    private int openAliases;
    private @Nullable Block guestBlock;
    private boolean withDevice;

    private Registration(DriverContext hostDriver, Block hostBlock, DeviceContext guest) {
        this.hostDriver = hostDriver;
        this.hostBlock = hostBlock;
        this.guest = guest;
    }

    /** The same bytes as a buffer of {@code guest}. */
    public static Buffer register(Buffer buffer, DeviceContext guest) {
        buffer.requireOpen();
        DeviceContext host = buffer.context();
        if (host == guest && host.driver.isHostMemory()) {
            return Views.cut(buffer);
        }
        if (!host.driver.isHostMemory() || !buffer.allocation.isPooled()) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "only a buffer that was made on cpu can be registered, and this one is "
                            + (host.driver.isHostMemory()
                                    ? "registered or OpenGL's memory"
                                    : "on " + host.device().id()),
                    ".to(...) copies a buffer to another device");
        }
        if (buffer.size() == 0) {
            return Buffer.allocate(guest, buffer.dtype(), buffer.shape, MemoryKind.MAPPED);
        }
        Registration registration = hold(buffer, guest);
        Allocation alias;
        try {
            alias = registration.alias(buffer.allocation);
        } catch (RuntimeException failure) {
            registration.drop();
            throw failure;
        }
        return new Buffer(alias, buffer.dtype(), buffer.shape, buffer.strides, buffer.offset, true);
    }

    private static Registration hold(Buffer buffer, DeviceContext guest) {
        DeviceContext host = buffer.context();
        host.enter();
        try {
            Transfers.settle(buffer);
            Block block = buffer.openBlock();
            Registration registration = block.registration;
            if (registration == null || !registration.isHeld()) {
                registration = new Registration(host.driver, block, guest);
                block.registration = registration;
                // A guest on the host never has work pending, and two of them must not take each other's locks.
                block.beforeUse = guest.driver.isHostMemory() ? null : registration::beforeHostUse;
            } else if (registration.guest != guest) {
                throw new GlebaError(
                        ErrorKind.VALUE,
                        "the buffer is already registered with another context, of "
                                + registration.guest.device().id(),
                        "close the buffers that registering it gave first");
            }
            registration.take();
            return registration;
        } finally {
            host.exit();
        }
    }

    private Allocation alias(Allocation original) {
        guest.enter();
        try {
            if (guestBlock == null) {
                long handle = guest.driver.memory().register(hostBlock.handle, hostBlock.bytes);
                guestBlock = new Block(handle, hostBlock.bytes, MemoryKind.MAPPED);
                guestBlock.beforeUse = this::beforeGuestUse;
                guestBlock.registration = this;
                withDevice = true;
            }
            openAliases++;
            Allocation alias = new Allocation(guest, guestBlock, original.start, original.bytes, this::release);
            aliases.removeIf(earlier -> earlier.refersTo(null));
            aliases.add(new WeakReference<>(alias));
            return alias;
        } finally {
            guest.exit();
        }
    }

    private void beforeHostUse() {
        if (!isHeld() || !guest.enterIfOpen()) {
            return;
        }
        try {
            if (guestBlock != null && withDevice) {
                handToHost(guestBlock);
                for (WeakReference<Allocation> reference : aliases) {
                    Allocation alias = reference.get();
                    guest.faults.raise(alias == null ? 0 : alias.suspects, guestBlock.writtenAt);
                }
            }
        } finally {
            guest.exit();
        }
    }

    private void handToHost(Block block) {
        if (withDevice) {
            guest.timeline.finish(block);
            guest.driver.memory().handToHost(block.handle, block.bytes);
            withDevice = false;
        }
    }

    private void beforeGuestUse() {
        if (!withDevice) {
            guest.driver.memory().handToDevice(Objects.requireNonNull(guestBlock).handle, hostBlock.handle);
            withDevice = true;
        }
    }

    /** If the guest's device has failed, this throws with the hold kept, so that the memory is never used again. */
    private void release() {
        if (--openAliases == 0) {
            Block block = Objects.requireNonNull(guestBlock);
            handToHost(block);
            guest.driver.memory().unregister(block.handle, hostBlock.handle);
            guestBlock = null;
            aliases.clear();
        }
        drop();
    }

    synchronized boolean isHeld() {
        return holds > 0;
    }

    private synchronized void take() {
        holds++;
    }

    private synchronized void drop() {
        if (--holds == 0 && orphaned) {
            hostDriver.free(hostBlock.handle, hostBlock.kind);
        }
    }

    /** The host has closed its buffer. True if the guest has not, and so will be the one to free the block. */
    synchronized boolean takeOver() {
        orphaned = holds > 0;
        return orphaned;
    }
}
