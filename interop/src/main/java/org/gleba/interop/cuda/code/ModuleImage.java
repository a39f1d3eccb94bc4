package org.gleba.interop.cuda.code;

import java.util.List;
import org.gleba.interop.foreign.Diagnostic;

/**
 * Code for the driver, with all that is known about it.
 *
 * @param binary a cubin or a fatbin; empty if there is only PTX
 * @param ptx empty if the binary is sure to serve
 * @param templates the names of kernels that are compiled when their arguments are known
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record ModuleImage(
        byte[] binary,
        String ptx,
        List<KernelEntry> kernels,
        List<String> templates,
        List<VariableEntry> variables,
        List<Diagnostic> diagnostics) {}
