package org.meshc.compiler.figure;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.meshc.runtime.math.Vectors;

/** Takes the best polynomial out of weighted values, by projection onto an orthonormal basis (variable projection). */
final class PolynomialBaseline {
    private final List<double[]> basis = new ArrayList<>();

    /** Of a degree from −1, which takes nothing out. Each value comes multiplied by the root of its weight. */
    PolynomialBaseline(double[] places, double[] rootWeights, int degree) {
        double[] centred = Vectors.centred(places);
        for (int power = 0; power <= degree; power++) {
            double[] next = (power == 0 ? rootWeights : basis.get(power - 1)).clone();
            for (int at = 0; at < next.length && power > 0; at++) {
                next[at] *= centred[at];
            }
            double before = Math.sqrt(Vectors.dot(next, next));
            remove(remove(next));
            double norm = Math.sqrt(Vectors.dot(next, next));
            if (!(norm > 1e-9 * before)) {
                return;
            }
            basis.add(Arrays.stream(next).map(value -> value / norm).toArray());
        }
    }

    /** Overwrites the values, and returns them. */
    double[] remove(double[] values) {
        basis.forEach(vector -> Vectors.addScaled(values, -Vectors.dot(values, vector), vector));
        return values;
    }
}
