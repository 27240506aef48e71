package org.meshc.engine.output;

import java.nio.file.Path;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.solve.Transfer;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.io.NpyWriter;
import org.meshc.runtime.io.OutputFile;

/** Writes the transfer model. */
public final class TransferFiles {

    /** One matrix is held whole, and 10,000² complex numbers are 1.6 GB. */
    private static final int MAX_PORTS = 10_000;

    private TransferFiles() {}

    public static void list(Circuit circuit, double[] wavelengths, FileSet files) {
        files.add("transfer.npy", file -> write(circuit, wavelengths, file));
        files.add(
                "wavelengths.npy",
                file -> NpyWriter.write(file, NpyWriter.Type.FLOAT64, wavelengths, wavelengths.length));
        files.add(
                "ports.json",
                file -> Json.write(file, Json.strings(circuit.wiring().portNames())));
    }

    private static void write(Circuit circuit, double[] wavelengths, Path file) {
        int ports = circuit.wiring().ports();
        if (ports > MAX_PORTS) {
            throw new InputException(
                    InputException.Kind.NOT_ENOUGH_MEMORY,
                    "the transfer between " + ports + " ports exceeds the limit of " + MAX_PORTS);
        }
        OutputFile.requireRoom(file, 2L * Double.BYTES * wavelengths.length * ports * ports);
        OutputFile.write(file, bytes -> {
            NpyWriter array = new NpyWriter(bytes, NpyWriter.Type.COMPLEX128, wavelengths.length, ports, ports);
            new Transfer(circuit).sweep(wavelengths, array::append);
        });
    }

    /** There is a mixing matrix only where it describes all the light at the detectors. */
    public static void listMixing(Analysis analysis, FileSet files) {
        Layout layout = analysis.circuit().layout();
        boolean linear = !layout.encoders().isEmpty()
                && !analysis.budget().isEmpty()
                && analysis.reduction().isLinear();
        files.addIf(
                linear,
                "mixing.npy",
                file -> NpyWriter.write(
                        file,
                        NpyWriter.Type.COMPLEX128,
                        analysis.response().mixing(),
                        layout.lasers().size(),
                        layout.detectors().size(),
                        analysis.reduction().arms()));
    }
}
