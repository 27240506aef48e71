package org.meshc.compiler.place;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.value.Complex;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.analysis.UnitaryTarget;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.math.ComplexMatrices;

/**
 * The matrix of a {@code unitary} stage.
 *
 * @param nearest the unitary that is nearest to it
 * @param distance between the two, in the spectral norm: that of the farthest singular value from 1
 */
public record UnitaryMatrix(ZMatrixRMaj nearest, double distance) {
    /** Loose enough for a matrix that was typed to three digits. */
    private static final double MAX_DISTANCE = 2e-3;

    private static final double ROUNDING = 1e-13;

    /** Each step squares the distance. */
    private static final int STEPS = 3;

    public static UnitaryMatrix of(Stage.Unitary stage, Span span) {
        ZMatrixRMaj matrix = dense(stage.rows());
        if (CommonOps_ZDRM.elementMaxAbs(shortfall(matrix)) < ROUNDING) {
            return new UnitaryMatrix(matrix, 0);
        }
        DoubleStream singular = Arrays.stream(ComplexMatrices.singularValues(matrix));
        double distance = singular.map(value -> Math.abs(value - 1)).max().orElse(0);
        if (!(distance <= MAX_DISTANCE)) {
            String message = String.format(
                    Locale.ROOT,
                    "this matrix is not unitary: it is at a distance of %.3g from the nearest unitary",
                    distance);
            String help = "its rows must be orthogonal and of length 1, to within 0.002";
            throw PlacementCode.NOT_UNITARY.error(span, message, help);
        }
        // The Newton-Schulz iteration, whose limit is the unitary factor of the polar decomposition.
        for (int step = 0; step < STEPS; step++) {
            CommonOps_ZDRM.multAdd(0.5, 0, matrix.copy(), shortfall(matrix), matrix);
        }
        return new UnitaryMatrix(matrix, distance);
    }

    /** {@code I − Mᴴ M} */
    private static ZMatrixRMaj shortfall(ZMatrixRMaj matrix) {
        ZMatrixRMaj shortfall = CommonOps_ZDRM.identity(matrix.numRows);
        CommonOps_ZDRM.multAdd(-1, 0, CommonOps_ZDRM.transposeConjugate(matrix, null), matrix, shortfall);
        return shortfall;
    }

    public UnitaryTarget between(List<Terminal> inputs, List<Terminal> outputs, double wavelength) {
        return new UnitaryTarget(inputs, outputs, nearest, wavelength, distance);
    }

    /** Any list of rows as a matrix. */
    public static ZMatrixRMaj dense(List<List<Complex>> rows) {
        Stream<Complex> elements = rows.stream().flatMap(List::stream);
        DoubleStream data = elements.flatMapToDouble(element -> DoubleStream.of(element.real(), element.imaginary()));
        return new ZMatrixRMaj(rows.size(), rows.get(0).size(), true, data.toArray());
    }
}
