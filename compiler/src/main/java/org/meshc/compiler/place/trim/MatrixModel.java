package org.meshc.compiler.place.trim;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.ZMatrixRMaj;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Phases;

/** A written mixer or splitter: a matrix from the inputs to the outputs, and its transpose backwards. */
public record MatrixModel(ZMatrixRMaj matrix) implements PartModel {
    /** A part with this matrix, and no loss or length. */
    public static Part part(ZMatrixRMaj matrix) {
        return new Part("", Guide.IDEAL, new MatrixModel(matrix));
    }

    /** A part with one input, whose outputs get these shares of the power. */
    public static Part splitter(DoubleStream shares) {
        double[] fields =
                shares.flatMap(share -> DoubleStream.of(Math.sqrt(share), 0)).toArray();
        return part(new ZMatrixRMaj(fields.length / 2, 1, true, fields));
    }

    @Override
    public int inputs() {
        return matrix.numCols;
    }

    @Override
    public int outputs() {
        return matrix.numRows;
    }

    @Override
    public List<Passage> passages() {
        return IntStream.range(0, matrix.getNumElements())
                .mapToObj(at -> new Passage(at % inputs(), inputs() + at / inputs()))
                .flatMap(passage -> Stream.of(passage, new Passage(passage.to(), passage.from())))
                .toList();
    }

    @Override
    public void scatter(Phases heaters, double wavelength, double[] values, int at) {
        for (int element = 0; element < 2 * matrix.getNumElements(); element++) {
            System.arraycopy(matrix.data, element / 2 * 2, values, at + 2 * element, 2);
        }
    }

    @Override
    public boolean isDispersive() {
        return false;
    }

    @Override
    public boolean isReciprocal() {
        return true;
    }
}
