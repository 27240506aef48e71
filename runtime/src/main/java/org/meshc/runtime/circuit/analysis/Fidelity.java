package org.meshc.runtime.circuit.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.solve.SampledFields;

/** The {@linkplain UnitaryTarget.Realised#fidelity fidelity} of a circuit's worst unitary. */
public enum Fidelity implements FigureOfMerit {
    FIDELITY;

    public static final String HELP = "The lowest fidelity of any unitary to its target matrix, from 0 to 1.";

    @Override
    public String label() {
        return "fidelity";
    }

    @Override
    public DisplayUnit unit() {
        return DisplayUnit.SHARE;
    }

    @Override
    public OptionalDouble of(Analysis analysis) {
        return analysis.unitaries().stream()
                .mapToDouble(UnitaryTarget.Realised::fidelity)
                .min();
    }

    @Override
    public Prerequisite prerequisite() {
        return new Prerequisite("unitary", "only a `unitary` stage has a fidelity");
    }

    @Override
    public double scale(double near) {
        return Math.max(1e-9, 1 - near);
    }

    @Override
    public double maximum() {
        return 1;
    }

    @Override
    public SmoothFigure smooth(SmoothFigure.Source source) {
        SampledFields fields = source.fields();
        List<SampledUnitary> unitaries = new ArrayList<>();
        for (UnitaryTarget unitary : source.analysis().context().unitaries()) {
            SampledFields cut = fields.within(unitary.cutFrom(fields.circuit()));
            int size = unitary.inputs().size();
            cut.lane(unitary.wavelength());
            IntFunction<SampledFields.PathField> element = at -> cut.path(at % size, size + at / size);
            unitaries.add(new SampledUnitary(
                    unitary, IntStream.range(0, size * size).mapToObj(element).toList()));
        }
        return new Smooth(unitaries);
    }

    /** One unitary, and the paths of its matrix by rows. */
    private record SampledUnitary(UnitaryTarget target, List<SampledFields.PathField> paths) {
        UnitaryTarget.Overlap overlap() {
            double[] transfer = new double[2 * paths.size()];
            Arrays.setAll(
                    transfer,
                    at -> at % 2 == 0
                            ? paths.get(at / 2).real(0)
                            : paths.get(at / 2).imaginary(0));
            return target.overlap(transfer);
        }
    }

    /** One less the sum of the infidelities, which is a lower bound of the worst fidelity. */
    private record Smooth(List<SampledUnitary> unitaries) implements SmoothFigure {
        @Override
        public double value(double sharpness) {
            return 1
                    - unitaries.stream()
                            .mapToDouble(each -> 1 - each.overlap().fidelity())
                            .sum();
        }

        @Override
        public double scale() {
            return FIDELITY.scale(0.99);
        }

        @Override
        public void addWeights(double factor) {
            for (SampledUnitary unitary : unitaries) {
                double[] wanted = unitary.target().matrix().data;
                UnitaryTarget.Overlap overlap = unitary.overlap();
                double byOverlap = 2 * factor / (unitary.target().inputs().size() * overlap.power());
                double byPower = 2 * factor * overlap.fidelity() / overlap.power();
                for (int at = 0; at < unitary.paths().size() && overlap.power() > 0; at++) {
                    SampledFields.PathField path = unitary.paths().get(at);
                    double real =
                            byOverlap * (overlap.real() * wanted[2 * at] - overlap.imaginary() * wanted[2 * at + 1]);
                    double imaginary =
                            byOverlap * (overlap.real() * wanted[2 * at + 1] + overlap.imaginary() * wanted[2 * at]);
                    path.addWeight(0, real - byPower * path.real(0), imaginary - byPower * path.imaginary(0));
                }
            }
        }
    }
}
