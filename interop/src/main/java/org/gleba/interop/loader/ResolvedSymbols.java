package org.gleba.interop.loader;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.Optional;

/** A library's exports, and then whatever its {@code GetProcAddress} function knows. */
record ResolvedSymbols(SymbolLookup exports, MethodHandle resolver) implements SymbolLookup {
    /** Uses the first of the resolvers that the library exports, if there is one. */
    static SymbolLookup of(SymbolLookup exports, List<String> resolvers) {
        for (String name : resolvers) {
            Optional<MemorySegment> resolver = exports.find(name);
            if (resolver.isPresent()) {
                FunctionDescriptor shape = FunctionDescriptor.of(JAVA_LONG, JAVA_LONG);
                return new ResolvedSymbols(exports, Linker.nativeLinker().downcallHandle(resolver.get(), shape));
            }
        }
        return exports;
    }

    @Override
    public Optional<MemorySegment> find(String name) {
        Optional<MemorySegment> exported = exports.find(name);
        if (exported.isPresent()) {
            return exported;
        }
        try (Arena arena = Arena.ofConfined()) {
            long address = (long) resolver.invokeExact(arena.allocateFrom(name).address());
            // Some of WGL's drivers say "none" with -1, 1, 2 or 3.
            return address >= -1 && address <= 3 ? Optional.empty() : Optional.of(MemorySegment.ofAddress(address));
        } catch (Error | RuntimeException unchecked) {
            throw unchecked;
        } catch (Throwable impossible) {
            throw new AssertionError(impossible);
        }
    }
}
