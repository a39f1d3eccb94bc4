package org.gleba.interop.gpu;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.gleba.interop.backend.Backend;
import org.gleba.interop.backend.Box;
import org.gleba.interop.backend.ContextFacts;
import org.gleba.interop.backend.DeviceInfo;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.backend.DriverKernel;
import org.gleba.interop.backend.DriverMemory;
import org.gleba.interop.backend.KernelFacts;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.cpu.CpuBackend;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Target;
import org.jspecify.annotations.Nullable;

/**
 * The cpu back end with streams that do nothing until something waits for them. Any order that the runtime fails to
 * ask for is therefore broken every time, where a real device would break it only now and then.
 */
final class LazyBackend implements Backend {
    private final DriverDevice cpu = new CpuBackend().devices().getFirst();

    /** Allocations beyond this many bytes in all are refused. */
    long capacity = Long.MAX_VALUE;

    boolean honoursWaits = true;
    /** Memory, staging areas, streams, events and kernels that have been made and not released. */
    int liveHandles;

    /** Runs once, at the start of the next wait for an event. */
    final AtomicReference<@Nullable Runnable> duringNextWait = new AtomicReference<>();

    private long allocated;
    private DeviceInfo info = cpu.info();

    /** Has templates generate what they would for a GPU. */
    static LazyBackend likeAGpu() {
        LazyBackend backend = new LazyBackend();
        DeviceInfo real = backend.info;
        Target target = new Target(true, true, 0, false, 1024, real.target().sharedBytes());
        backend.info = new DeviceInfo(
                real.name(),
                true,
                real.memory(),
                real.maxAllocation(),
                4,
                real.maxBlockShape(),
                target,
                real.attributes());
        return backend;
    }

    @Override
    public String kind() {
        return "lazy";
    }

    @Override
    public List<Finding> diagnose() {
        return List.of();
    }

    @Override
    public List<DriverDevice> devices() {
        return List.of(new DriverDevice() {
            @Override
            public DeviceInfo info() {
                return info;
            }

            @Override
            public DriverContext open(boolean primary) {
                return new LazyContext(cpu.open(primary));
            }
        });
    }

    private static final class Line {
        final Deque<Runnable> work = new ArrayDeque<>();
        long done;

        void runUntil(long position) {
            for (; done < position; done++) {
                work.removeFirst().run();
            }
        }
    }

    private record Point(Line line, long position) {}

    private final class LazyContext implements DriverContext {
        private final DriverContext real;
        private final long realStream;
        private final Map<Long, Line> streams = new HashMap<>();
        private final Map<Long, Point> events = new HashMap<>();
        private final Map<Long, Long> sizes = new HashMap<>();
        private long nextHandle = 1;

        LazyContext(DriverContext real) {
            this.real = real;
            realStream = real.createStream();
        }

        private void queue(long stream, Runnable step) {
            streams.get(stream).work.addLast(step);
        }

        @Override
        public long allocate(long bytes, MemoryKind kind) {
            if (allocated + bytes > capacity) {
                throw new GlebaError(ErrorKind.MEMORY, "full");
            }
            long memory = real.allocate(bytes, kind);
            sizes.put(memory, bytes);
            allocated += bytes;
            liveHandles++;
            return memory;
        }

        @Override
        public void free(long memory, MemoryKind kind) {
            allocated -= sizes.remove(memory);
            liveHandles--;
            real.free(memory, kind);
        }

        @Override
        public ContextFacts facts() {
            return real.facts();
        }

        @Override
        public boolean handlesAreAddresses() {
            return true;
        }

        @Override
        public MemorySegment allocateStaging(long bytes) {
            liveHandles++;
            return real.allocateStaging(bytes);
        }

        @Override
        public void freeStaging(MemorySegment staging) {
            liveHandles--;
            real.freeStaging(staging);
        }

        @Override
        public void upload(long stream, long memory, long offset, MemorySegment from) {
            queue(stream, () -> real.upload(realStream, memory, offset, from));
        }

        @Override
        public void download(long stream, long memory, long offset, MemorySegment into) {
            queue(stream, () -> real.download(realStream, memory, offset, into));
        }

        @Override
        public void copy(long stream, long into, long intoOffset, long from, long fromOffset, long bytes) {
            queue(stream, () -> real.copy(realStream, into, intoOffset, from, fromOffset, bytes));
        }

        @Override
        public void fill(long stream, long memory, long offset, long bytes, int pattern, int width) {
            queue(stream, () -> real.fill(realStream, memory, offset, bytes, pattern, width));
        }

        @Override
        public DriverMemory memory() {
            DriverMemory memory = real.memory();
            return new DriverMemory() {
                @Override
                public boolean suitsCopy(Box box, Box.Place into, Box.Place from, boolean overBus) {
                    return true;
                }

                @Override
                public void copy(long stream, Box box, Box.Place into, Box.Place from) {
                    queue(stream, () -> memory.copy(realStream, box, into, from));
                }

                @Override
                public boolean suitsFill(Box box, Box.Place place) {
                    return true;
                }

                @Override
                public void fill(long stream, Box box, Box.Place place, int pattern, int width) {
                    queue(stream, () -> memory.fill(realStream, box, place, pattern, width));
                }

                @Override
                public long register(long address, long bytes) {
                    liveHandles++;
                    return address;
                }

                @Override
                public void unregister(long handle, long address) {
                    liveHandles--;
                }
            };
        }

        @Override
        public long createStream() {
            liveHandles++;
            streams.put(nextHandle, new Line());
            return nextHandle++;
        }

        @Override
        public void destroyStream(long stream) {
            liveHandles--;
            // The runtime takes it that what a finished stream had waited for is finished too.
            if (!streams.remove(stream).work.isEmpty() && honoursWaits) {
                throw new AssertionError("a stream was destroyed with work in it");
            }
        }

        @Override
        public long record(long stream, boolean timed) {
            liveHandles++;
            Line line = streams.get(stream);
            events.put(nextHandle, new Point(line, line.done + line.work.size()));
            return nextHandle++;
        }

        @Override
        public void streamWait(long stream, long event) {
            Point point = events.get(event);
            if (honoursWaits) {
                queue(stream, () -> point.line().runUntil(point.position()));
            }
        }

        @Override
        public boolean hasHappened(long event) {
            return events.get(event).line().done >= events.get(event).position();
        }

        @Override
        public void awaitEvent(long event) {
            Runnable interlude = duringNextWait.getAndSet(null);
            if (interlude != null) {
                interlude.run();
            }
            events.get(event).line().runUntil(events.get(event).position());
        }

        @Override
        public double elapsed(long start, long end) {
            throw new UnsupportedOperationException("these streams keep no time");
        }

        @Override
        public void destroyEvent(long event) {
            liveHandles--;
            Objects.requireNonNull(events.remove(event));
        }

        @Override
        public DriverKernel load(Kernel kernel, @Nullable Path cacheFolder) {
            DriverKernel code = real.load(kernel, cacheFolder);
            liveHandles++;
            return new DriverKernel() {
                @Override
                public KernelFacts facts() {
                    return code.facts();
                }

                @Override
                public int maxBlock() {
                    return code.maxBlock();
                }

                @Override
                public void launch(long stream, Geometry geometry, long[] words) {
                    long[] kept = words.clone();
                    queue(stream, () -> code.launch(realStream, geometry, kept));
                }

                @Override
                public void close() {
                    liveHandles--;
                    code.close();
                }
            };
        }

        @Override
        public void close() {
            real.close();
        }
    }
}
