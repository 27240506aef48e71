package org.meshc.runtime.learn.baseline;

import de.bwaldvogel.liblinear.Feature;
import de.bwaldvogel.liblinear.FeatureNode;
import de.bwaldvogel.liblinear.Linear;
import de.bwaldvogel.liblinear.Model;
import de.bwaldvogel.liblinear.Parameter;
import de.bwaldvogel.liblinear.Problem;
import de.bwaldvogel.liblinear.SolverType;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Priors;
import org.meshc.runtime.data.SparseRow;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.task.Parallel;

/** Fits linear models to the rows of one problem. */
final class Liblinear {
    enum Loss {
        SQUARED,
        HINGE,
        LOGISTIC
    }

    private static final double TOLERANCE = 0.05;

    /** The error that regression by an SVM ignores, in standard deviations of the target. */
    private static final double TUBE = 0.1;

    private final Labels labels;
    private final Priors priors;
    private final int width;
    private final List<Feature[]> rows;

    Liblinear(SparseInputs inputs, Labels labels, Priors priors) {
        this.priors = priors;
        Linear.disableDebugOutput();
        this.labels = labels;
        width = inputs.width() + 1;
        rows = Parallel.map(inputs.rows().size(), row -> features(inputs.rows().get(row), inputs.gain()));
    }

    /** LIBLINEAR counts from 1, and takes the intercept as a last feature. */
    private Feature[] features(SparseRow row, double gain) {
        Feature[] features = new Feature[row.indices().length + 1];
        Arrays.setAll(
                features,
                entry -> entry < row.indices().length
                        ? new FeatureNode(row.indices()[entry] + 1, gain * row.values()[entry])
                        : new FeatureNode(width, 1));
        return features;
    }

    /** The outputs {@code [i, target]} for the test rows, one class against the rest. */
    DMatrixRMaj outputs(Loss loss, double cost, int[] training, int[] test) {
        Targets targets = Targets.of(labels, training);
        DMatrixRMaj outputs = new DMatrixRMaj(test.length, targets.count());
        Parallel.forEach(targets.count(), target -> {
            double[] wanted = IntStream.range(0, training.length)
                    .mapToDouble(i -> targets.get(i, target))
                    .toArray();
            ToDoubleFunction<Feature[]> model = loss != Loss.SQUARED && labels.task() == Task.CLASSIFY
                    ? separate(training, wanted, loss, cost)
                    : regress(training, wanted, cost, loss == Loss.HINGE ? TUBE : 0);
            for (int i = 0; i < test.length; i++) {
                outputs.set(i, target, model.applyAsDouble(rows.get(test[i])));
            }
        });
        return outputs;
    }

    /** Gives 1 and 0 on the two margins. */
    private ToDoubleFunction<Feature[]> separate(int[] training, double[] wanted, Loss loss, double cost) {
        SolverType solver = loss == Loss.HINGE ? SolverType.L2R_L2LOSS_SVC_DUAL : SolverType.L2R_LR_DUAL;
        Parameter parameter = new Parameter(solver, cost, TOLERANCE);
        double share = Arrays.stream(wanted).average().orElseThrow();
        if (priors == Priors.EQUAL && share > 0 && share < 1) {
            double prior = 1.0 / labels.classes().size();
            parameter.setWeights(new double[] {(1 - prior) / (1 - share), prior / share}, new int[] {0, 1});
        }
        Model model = train(training, wanted, parameter);
        double sign = model.getLabels()[0] == 1 ? 1 : -1;
        return row -> (1 + sign * decision(model, row)) / 2;
    }

    private ToDoubleFunction<Feature[]> regress(int[] training, double[] wanted, double cost, double tube) {
        double mean = Arrays.stream(wanted).average().orElseThrow();
        double spread = Math.sqrt(Arrays.stream(wanted)
                .map(value -> Math.pow(value - mean, 2))
                .average()
                .orElseThrow());
        if (spread == 0) {
            return row -> mean;
        }
        double[] standard =
                Arrays.stream(wanted).map(value -> (value - mean) / spread).toArray();
        Model model = train(training, standard, new Parameter(SolverType.L2R_L2LOSS_SVR_DUAL, cost, TOLERANCE, tube));
        return row -> mean + spread * decision(model, row);
    }

    private Model train(int[] training, double[] wanted, Parameter parameter) {
        Problem problem = new Problem();
        problem.l = training.length;
        problem.n = width;
        problem.bias = -1;
        problem.x = Arrays.stream(training).mapToObj(rows::get).toArray(Feature[][]::new);
        problem.y = wanted;
        parameter.setRandom(new Random(0));
        return Linear.train(problem, parameter);
    }

    private static double decision(Model model, Feature[] row) {
        double[] values = new double[2];
        Linear.predictValues(model, row, values);
        return values[0];
    }
}
