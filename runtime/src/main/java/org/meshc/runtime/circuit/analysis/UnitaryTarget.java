package org.meshc.runtime.circuit.analysis;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.Transfer;
import org.meshc.runtime.math.Decibels;

/**
 * A matrix that a circuit is meant to have between some of its terminals.
 *
 * @param matrix {@code [out, in]}; nobody may change it
 * @param wavelength where it holds, in metres
 * @param distance from the matrix that the program gave to this one, the nearest unitary
 */
public record UnitaryTarget(
        List<Terminal> inputs, List<Terminal> outputs, ZMatrixRMaj matrix, double wavelength, double distance) {
    /**
     * How well it came out, as the transfer M.
     *
     * @param fidelity {@code |tr(Uᴴ M)|² / (n tr(Mᴴ M))}, which loss that is equal on all paths leaves at 1
     * @param lossDb averaged over the inputs
     */
    public record Realised(UnitaryTarget target, ZMatrixRMaj transfer, double fidelity, double lossDb) {
        /** The phase by which the transfer as a whole leads the target, which the fidelity ignores. */
        public double commonPhase() {
            Overlap overlap = target.overlap(transfer.data);
            return Math.atan2(overlap.imaginary(), overlap.real());
        }
    }

    /** The real and the imaginary part of {@code tr(Uᴴ M)}, the power {@code tr(Mᴴ M)}, and the fidelity that follows. */
    record Overlap(double real, double imaginary, double power, double fidelity) {}

    /** The parts that light from the inputs passes. */
    public IntStream litParts(Circuit circuit) {
        Circuit cut = cutFrom(circuit);
        int[] sources = SignalFlow.launchedBy(cut.wiring(), IntStream.range(0, inputs.size()));
        return SignalFlow.of(cut).downstream(sources).stream().map(cut.wiring()::partOf);
    }

    /** The circuit with a port at each input, and then at each output. */
    public Circuit cutFrom(Circuit circuit) {
        return circuit.between(Stream.concat(inputs.stream(), outputs.stream()).toList());
    }

    /** Solves the circuit with its links cut at the terminals. */
    public Realised in(Circuit circuit) {
        int size = inputs.size();
        Circuit cut = cutFrom(circuit);
        ZMatrixRMaj whole = new ZMatrixRMaj(2 * size, 2 * size, true, new Transfer(cut).at(wavelength));
        ZMatrixRMaj made = CommonOps_ZDRM.extract(whole, size, 2 * size, 0, size);
        Overlap overlap = overlap(made.data);
        double lossDb = Math.max(0, -Decibels.ofRatio(overlap.power() / size));
        return new Realised(this, made, Math.min(1, overlap.fidelity()), lossDb);
    }

    /** Takes a transfer as real, imaginary pairs, by rows. */
    Overlap overlap(double[] made) {
        double real = 0;
        double imaginary = 0;
        double power = 0;
        for (int at = 0; at < matrix.getDataLength(); at += 2) {
            real += matrix.data[at] * made[at] + matrix.data[at + 1] * made[at + 1];
            imaginary += matrix.data[at] * made[at + 1] - matrix.data[at + 1] * made[at];
            power += made[at] * made[at] + made[at + 1] * made[at + 1];
        }
        double fidelity = power == 0 ? 0 : (real * real + imaginary * imaginary) / (inputs.size() * power);
        return new Overlap(real, imaginary, power, fidelity);
    }

    /** The same, once each part has taken another index. */
    public UnitaryTarget renumbered(int[] numbering) {
        UnaryOperator<List<Terminal>> moved =
                ends -> ends.stream().map(end -> end.on(numbering[end.part()])).toList();
        return new UnitaryTarget(moved.apply(inputs), moved.apply(outputs), matrix, wavelength, distance);
    }
}
