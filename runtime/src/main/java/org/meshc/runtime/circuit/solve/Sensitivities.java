package org.meshc.runtime.circuit.solve;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Passages;

/**
 * The derivatives of a solver's output by any number of its parts' parameters, by the adjoint method: one more solve,
 * with the transposed factors, serves them all. It assumes no reciprocity. The plan must have every wave as a sink, and
 * every passage of the varied parts open. One thread uses it.
 */
public final class Sensitivities {
    /** One parameter of one part. */
    public record Variable(int part, PartModel.Parameter parameter) {}

    private final Solver solver;
    private final Plan plan;
    private final List<Variable> variables;
    private final Lanes[] adjoints;
    private final Lanes result;

    private @Nullable Tuning tuning;
    /** By variable of a model, the derivative of its part's matrix. */
    private List<Lanes[]> matrixDerivatives = List.of();
    /** By variable, the light that its change adds to each row. Empty until it is needed after a launch. */
    private List<Map<Integer, Lanes>> sources = List.of();

    public Sensitivities(Solver solver, List<Variable> variables) {
        this.solver = solver;
        this.plan = solver.plan;
        this.variables = List.copyOf(variables);
        this.adjoints = Lanes.array(plan.waves.length, solver.lanes());
        this.result = new Lanes(solver.lanes());
    }

    /** Solves for a field of 1 in a source wave, as {@link Solver#launch} does. Any number of outputs may follow. */
    public void launch(int wave) {
        solver.launch(wave);
        sources = List.of();
    }

    @SuppressWarnings("ReferenceEquality") // Each factorisation has a tuning of its own.
    private List<Map<Integer, Lanes>> sources() {
        Tuning current = solver.tuning();
        if (current != tuning) {
            tuning = current;
            matrixDerivatives = variables.stream()
                    .map(by -> by.parameter().isOfGuide() ? new Lanes[0] : current.matrix(by.part(), by.parameter()))
                    .toList();
        }
        if (sources.isEmpty()) {
            sources = IntStream.range(0, variables.size())
                    .mapToObj(index -> solver.sources(variables.get(index).part(), matrixDerivatives.get(index)))
                    .toList();
        }
        return sources;
    }

    /** Takes the field in this wave as the output. */
    public void observe(int wave) {
        Lanes ones = new Lanes(solver.lanes());
        ones.fill(1);
        observe(Map.of(wave, ones));
    }

    /** Takes as the output the sum of the fields in these waves, each times its weight. */
    void observe(Map<Integer, Lanes> weights) {
        Arrays.stream(adjoints).forEach(adjoint -> adjoint.fill(0));
        weights.forEach((wave, weight) -> {
            if (plan.rowOf(wave) != SignalFlow.NONE) {
                adjoints[plan.rowOf(wave)].add(weight);
            }
        });
        for (int group = plan.groupStarts.length - 2; group >= 0; group--) {
            substitute(plan.groupStarts[group], plan.groupStarts[group + 1]);
        }
    }

    /** The solver's two substitutions within a group, transposed and so in the opposite order. */
    private void substitute(int start, int end) {
        for (int row = start; row < end; row++) {
            int diagonal = plan.diagonals[row];
            if (diagonal < solver.entries[row].length) {
                adjoints[row].setProduct(adjoints[row], solver.entries[row][diagonal]);
                spread(row, diagonal + 1, solver.entries[row].length);
            }
        }
        for (int row = end - 1; row >= start; row--) {
            spread(row, 0, plan.diagonals[row]);
        }
    }

    private void spread(int row, int fromEntry, int toEntry) {
        for (int entry = fromEntry; entry < toEntry; entry++) {
            adjoints[plan.columns[row][entry]].addProduct(solver.entries[row][entry], adjoints[row]);
        }
    }

    /** The output's derivative by the variable with this index: {@code [real, imaginary][lane]}, until the next call. */
    public double[][] byVariable(int index) {
        int part = variables.get(index).part();
        PartModel.Parameter by = variables.get(index).parameter();
        if (by.isOfGuide()) {
            byGuide(part);
            result.setProduct(result, solver.tuning().guideDerivative(part, by));
        } else {
            result.fill(0);
            sources().get(index).forEach((row, source) -> result.addProduct(source, adjoints[row]));
        }
        return new double[][] {result.real, result.imaginary};
    }

    /** The same by the logarithm of the factor of a part's guide: minus its loss in nepers, or i times its phase. */
    public double[][] byGuide(int part) {
        result.fill(0);
        for (int wave : plan.flow.wiring().terminalsOf(part).toArray()) {
            if (plan.rowOf(wave) != SignalFlow.NONE) {
                result.addProduct(solver.field(wave), adjoints[plan.rowOf(wave)]);
            }
        }
        return new double[][] {result.real, result.imaginary};
    }

    /**
     * Adds to each variable's entry the real part of the output's derivative, summed over the lanes. For a part that is
     * the same in every lane, the sums over the lanes come first and serve all its variables.
     */
    public void addGradient(double[] gradient) {
        Tuning current = solver.tuning();
        Circuit circuit = current.state(0).circuit;
        double[] sums = {};
        int summedPart = -1;
        for (int index = 0; index < variables.size(); index++) {
            int part = variables.get(index).part();
            PartModel.Parameter by = variables.get(index).parameter();
            PartModel model = circuit.wiring().part(part).model();
            if (model.isDispersive() || by.isDispersive() || current.states().size() > 1) {
                for (double derivative : byVariable(index)[0]) {
                    gradient[index] += derivative;
                }
                continue;
            }
            if (part != summedPart) {
                sums = overlaps(part);
                summedPart = part;
            }
            double[] change = new double[sums.length];
            model.differentiate(by, circuit.settings().phases(part), current.wavelengths()[0], change, 0);
            for (int at = 0; at < sums.length; at += 2) {
                gradient[index] += change[at] * sums[at] - change[at + 1] * sums[at + 1];
            }
        }
    }

    /** For each passage of a part, the output's derivative by that element, summed over the lanes. */
    private double[] overlaps(int part) {
        Passages passages = plan.flow.wiring().passages();
        double[] sums = new double[2 * (passages.first(part + 1) - passages.first(part))];
        int loaded = SignalFlow.NONE;
        for (int at = 0; at < sums.length; at += 2) {
            int row = plan.rowOf(plan.flow.fed(passages.first(part) + at / 2));
            if (row != SignalFlow.NONE) {
                if (row != loaded) {
                    result.setProduct(adjoints[row], solver.propagationByRow[row]);
                    loaded = row;
                }
                result.dot(solver.field(plan.flow.feeder(passages.first(part) + at / 2)), sums, at);
            }
        }
        return sums;
    }
}
