package org.meshc.runtime.circuit.sparams;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.WavelengthRange;
import org.meshc.runtime.math.ComplexMatrices;

/**
 * How far a part's samples are from what physics allows, and from what interpolation needs.
 *
 * @param gain the largest singular value, which is at most 1 in a passive part
 * @param gainWavelength where that is, in metres
 * @param asymmetry the largest {@code |S[i, j] − S[j, i]|}, which is 0 in a reciprocal part
 * @param coarse from the first to the last place where samples are too far apart for the part's delay
 */
public record SampleQuality(double gain, double gainWavelength, double asymmetry, Optional<WavelengthRange> coarse) {
    /** A phase that turns further than this between two samples is near the half turn at which its direction is lost. */
    private static final double MAX_PHASE_STEP = Math.PI / 2;

    /** The phase of a fainter element jumps at its nulls, and matters little. */
    private static final double STRONG = 0.1;

    /** The rounding of a lossless part that was saved with ten digits. */
    private static final double ROUNDING = 1e-9;

    /** A sample's gain is computed only if it exceeds the largest so far by this much. */
    private static final double SAME_GAIN = 1e-12;

    public boolean isPassive() {
        return gain <= 1 + ROUNDING;
    }

    static SampleQuality of(int ports, double[] hertz, List<SampledElement> elements) {
        double gain = 0;
        double gainHertz = hertz[0];
        double asymmetry = 0;
        DoubleSummaryStatistics coarse = new DoubleSummaryStatistics();
        for (int sample = 0; sample < hertz.length; sample++) {
            ZMatrixRMaj matrix = new ZMatrixRMaj(ports, ports);
            for (SampledElement element : elements) {
                double magnitude = element.magnitudes()[sample];
                double phase = element.phases()[sample];
                PartModel.Passage at = element.passage();
                matrix.set(at.to(), at.from(), magnitude * Math.cos(phase), magnitude * Math.sin(phase));
                if (sample > 0
                        && Math.min(magnitude, element.magnitudes()[sample - 1]) > STRONG
                        && Math.abs(element.turn(sample, hertz)) > MAX_PHASE_STEP) {
                    coarse.accept(hertz[sample - 1]);
                    coarse.accept(hertz[sample]);
                }
            }
            if (!ComplexMatrices.hasNormBelow(matrix, gain + SAME_GAIN)) {
                double largest = Arrays.stream(ComplexMatrices.singularValues(matrix))
                        .max()
                        .orElse(0);
                gainHertz = largest > gain ? hertz[sample] : gainHertz;
                gain = Math.max(gain, largest);
            }
            CommonOps_ZDRM.subtract(matrix, CommonOps_ZDRM.transpose(matrix, null), matrix);
            asymmetry = Math.max(asymmetry, CommonOps_ZDRM.elementMaxAbs(matrix));
        }
        WavelengthRange span =
                new WavelengthRange(Guide.SPEED_OF_LIGHT / coarse.getMax(), Guide.SPEED_OF_LIGHT / coarse.getMin());
        Optional<WavelengthRange> where = coarse.getCount() == 0 ? Optional.empty() : Optional.of(span);
        return new SampleQuality(gain, Guide.SPEED_OF_LIGHT / gainHertz, asymmetry < 1e-13 ? 0 : asymmetry, where);
    }
}
