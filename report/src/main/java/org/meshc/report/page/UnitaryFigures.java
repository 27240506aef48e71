package org.meshc.report.page;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.Complex_F64;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;
import org.meshc.engine.result.Notation;
import org.meshc.report.chart.AxisScale;
import org.meshc.report.chart.Chart;
import org.meshc.report.chart.ShadedGrid;
import org.meshc.runtime.circuit.analysis.UnitaryTarget;
import org.meshc.runtime.circuit.model.Wiring;

/** A unitary's target beside what the circuit makes of it, in power and in phase. */
final class UnitaryFigures {
    /** An entry with less of the power has no phase to speak of. */
    private static final double DARK = 1e-6;

    private final AxisScale inputs;
    private final AxisScale outputs;

    private UnitaryFigures(Wiring wiring, UnitaryTarget target) {
        inputs = axis("Input", wiring.portsAt(target.inputs()), target.inputs().size());
        outputs = axis(
                "Output", wiring.portsAt(target.outputs()), target.outputs().size());
    }

    static List<PageBlock> of(Wiring wiring, UnitaryTarget.Realised unitary, int index) {
        String quality = "Its fidelity is " + Numbers.fixed(unitary.fidelity(), 6) + " and its mean loss "
                + Notation.DECIBELS.text(unitary.lossDb()) + ".";
        ZMatrixRMaj made = unitary.transfer();
        ZMatrixRMaj target = unitary.target().matrix();
        if (made.numRows > ShadedGrid.MAX_SIDE) {
            return List.of(new PageBlock.Note(
                    "A unitary connects " + made.numRows + " inputs to as many outputs. " + quality));
        }
        UnitaryFigures figures = new UnitaryFigures(wiring, unitary.target());
        String name = PageBlock.Figure.nth("unitary", index);
        double common = unitary.commonPhase();
        return List.of(
                PageBlock.Figure.of(
                        name + "-target",
                        "The target's power",
                        figures.powers(target),
                        "The percentage of each input's power that should reach each output."),
                PageBlock.Figure.of(
                        name,
                        "The circuit's power",
                        figures.powers(made),
                        "The percentage that reaches each output. " + quality),
                PageBlock.Figure.of(
                        name + "-target-phase", "The target's phase", figures.phases(target, 0), "In degrees."),
                PageBlock.Figure.of(
                        name + "-phase",
                        "The circuit's phase",
                        figures.phases(made, common),
                        "In degrees, without the " + degrees(common) + "° common to all paths."));
    }

    private Chart powers(ZMatrixRMaj matrix) {
        double max = Math.max(Double.MIN_NORMAL, CommonOps_ZDRM.elementMaxMagnitude2(matrix));
        return grid(
                matrix,
                entry -> new ShadedGrid.Cell(
                        entry.getMagnitude2() / max, Numbers.fixed(100 * entry.getMagnitude2(), 1)));
    }

    private Chart phases(ZMatrixRMaj matrix, double common) {
        return grid(matrix, entry -> {
            long degrees = degrees(Math.atan2(entry.imaginary, entry.real) - common);
            return entry.getMagnitude2() < DARK
                    ? new ShadedGrid.Cell(0, "-")
                    : new ShadedGrid.Cell((degrees + 1) / 360.0, Long.toString(degrees));
        });
    }

    /** From 0 to 359. */
    private static long degrees(double radians) {
        return Math.floorMod(Math.round(Math.toDegrees(radians)), 360);
    }

    private Chart grid(ZMatrixRMaj matrix, Function<Complex_F64, ShadedGrid.Cell> cell) {
        return ShadedGrid.of(
                inputs,
                outputs,
                (row, column) -> cell.apply(new Complex_F64(matrix.getReal(row, column), matrix.getImag(row, column))));
    }

    /** By port where the bus ends at ports, and else by its own indices. */
    private static AxisScale axis(String title, List<Integer> ports, int size) {
        Stream<Integer> numbers = ports.isEmpty() ? IntStream.range(0, size).boxed() : ports.stream();
        return AxisScale.named(
                ports.isEmpty() ? title : title + " port",
                numbers.map(String::valueOf).toList());
    }
}
