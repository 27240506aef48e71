package org.meshc.compiler.place;

import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.Complex_F64;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.solve.Transfer;
import org.meshc.runtime.math.Decibels;

/** Compares the transfers of two circuits, each between some of its ports. */
final class Responses {
    /** Unevenly over one free spectral range of a cell. */
    static final double[] WAVELENGTHS = {1550e-9, 1550.0091e-9, 1550.0497e-9, 1550.1379e-9, 1550.2877e-9, 1550.5131e-9};

    /**
     * @param error the largest, as a share of the pair's strongest field, once each pair has its own constant and delay
     * @param addedCells the mean over the lit pairs of that delay
     */
    record Comparison(double error, double addedCells) {}

    private Responses() {}

    /** {@code [out × ports + in][wavelength]} */
    static Complex_F64[][] of(Circuit circuit, List<Integer> ports) {
        Transfer transfer = new Transfer(circuit);
        Complex_F64[][] fields = new Complex_F64[ports.size() * ports.size()][WAVELENGTHS.length];
        for (int line = 0; line < WAVELENGTHS.length; line++) {
            double[] matrix = transfer.at(WAVELENGTHS[line]);
            for (int pair = 0; pair < fields.length; pair++) {
                int at = 2
                        * (ports.get(pair / ports.size()) * circuit.wiring().ports() + ports.get(pair % ports.size()));
                fields[pair][line] = new Complex_F64(matrix[at], matrix[at + 1]);
            }
        }
        return fields;
    }

    /** Between its declared ports. */
    static Complex_F64[][] of(CompiledCircuit placed) {
        return of(placed.circuit(), List.copyOf(placed.placement().ports().values()));
    }

    static Comparison compare(Complex_F64[][] made, Complex_F64[][] written, Guide cell) {
        double error = 0;
        DoubleSummaryStatistics added = new DoubleSummaryStatistics();
        for (int pair = 0; pair < made.length; pair++) {
            Complex_F64[] wanted = written[pair];
            int strongest = IntStream.range(0, wanted.length)
                    .boxed()
                    .max(Comparator.comparing(line -> wanted[line].getMagnitude()))
                    .orElseThrow();
            if (wanted[strongest].getMagnitude() < 1e-12) {
                error = Math.max(error, made[pair][0].getMagnitude());
                continue;
            }
            Complex_F64 factor = made[pair][strongest].divide(wanted[strongest]);
            double cells = Math.rint(-2 * Decibels.ofRatio(factor.getMagnitude2()) / cell.lossDb()) / 2;
            added.accept(cells);
            for (int line = 0; line < wanted.length; line++) {
                double phase = cells * (cell.phase(WAVELENGTHS[line]) - cell.phase(WAVELENGTHS[strongest]));
                Complex_F64 expected =
                        wanted[line].times(factor).times(new Complex_F64(Math.cos(phase), Math.sin(phase)));
                error = Math.max(
                        error, made[pair][line].minus(expected).getMagnitude() / made[pair][strongest].getMagnitude());
            }
        }
        return new Comparison(error, added.getAverage());
    }
}
