package org.meshc.compiler.train;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.Opaque;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Value;
import org.meshc.runtime.data.Priors;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.learn.Ensemble;
import org.meshc.runtime.learn.Regression;
import org.meshc.runtime.learn.mesh.Evolution;
import org.meshc.runtime.learn.mesh.GradientDescent;
import org.meshc.runtime.learn.mesh.MeshSearch;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.optimize.DifferentialEvolution;

/** The values of a train block's settings. */
public final class TrainBuiltins {
    /** What {@code scale = magnitude} holds. */
    enum ScaleRule {
        MAGNITUDE
    }

    static final Opaque CLASSIFY = new Opaque("a task", "classify", Task.CLASSIFY);
    static final Opaque STACK = new Opaque("an ensemble", "stack", Ensemble.STACK);
    static final Opaque RIDGE = new Opaque("a readout", "ridge()", Regression.ridge(Penalty.CROSS_VALIDATED));
    static final Opaque REGRESS = new Opaque("a task", "regress", Task.REGRESS);
    static final Opaque OBSERVED = new Opaque("priors", "observed", Priors.OBSERVED);
    private static final Opaque GCV = new Opaque("a cost", "gcv", MeshSearch.Cost.GCV);

    private static final Parameter<Double> LAMBDA = Parameter.optional(
            "lambda",
            Types.notNegative(Types.NUMBER),
            "L2 penalty, relative to the Gram matrix's mean diagonal; by default cross-validated on the training rows");
    private static final Parameter<Integer> POPULATION = Parameter.withDefault(
            "population",
            Types.between(DifferentialEvolution.MIN_POPULATION, 10_000),
            Quantity.of(10),
            "number of candidates");
    private static final Parameter<Integer> GENERATIONS = Parameter.withDefault(
            "generations", Types.between(0, 100_000), Quantity.of(35), "rounds of mutation and selection");
    private static final Parameter<Double> WEIGHT = Parameter.withDefault(
            "f",
            Types.NUMBER.where(weight -> weight >= 0 && weight <= 2, "from 0 to 2"),
            Quantity.of(1),
            "mutation factor (differential weight)");
    private static final Parameter<Double> CROSSOVER =
            Parameter.withDefault("cr", Types.SHARE, Quantity.of(0.5), "crossover probability per phase");
    private static final Parameter<MeshSearch.Cost> COST = Parameter.withDefault(
            "cost", Types.instance(MeshSearch.Cost.class, "gcv or validation"), GCV, "the cost to minimise");

    private static final Parameter<Integer> STARTS = Parameter.withDefault(
            "starts", Types.between(1, 10_000), Quantity.of(4), "number of candidates optimised in parallel");
    private static final Parameter<Integer> STEPS =
            Parameter.withDefault("steps", Types.between(0, 100_000), Quantity.of(100), "maximum steps per candidate");

    private static final List<Builtin> METHODS = List.of(
            constant("Predict a class.", CLASSIFY),
            constant("Predict a number.", REGRESS),
            constant("Classes are weighted by their frequency.", OBSERVED),
            constant(
                    "Classes are weighted equally, and the main score is the balanced accuracy.",
                    new Opaque("priors", "equal", Priors.EQUAL)),
            constant(
                    "Divide each feature by its largest magnitude, which keeps zero and signs.",
                    new Opaque("a scale", "magnitude", ScaleRule.MAGNITUDE)),
            Builtin.declare("ridge", "A ridge regression readout.")
                    .as(List.of(LAMBDA), call -> readout("ridge", Regression.Loss.SQUARED, call)),
            Builtin.declare(
                            "logistic",
                            "A logistic regression readout, which models the boundary between classes, not their distributions.")
                    .as(List.of(LAMBDA), call -> readout("logistic", Regression.Loss.LOGISTIC, call)),
            constant(
                    "The minimum-norm least-squares readout.",
                    new Opaque("a readout", "pseudoinverse", Regression.ridge(Penalty.PSEUDOINVERSE))),
            constant("One readout per wavelength, and a final readout on their outputs.", STACK),
            constant(
                    "One readout on the readings of all wavelengths.",
                    new Opaque("an ensemble", "concatenate", Ensemble.CONCATENATE)),
            Builtin.declare(
                            "evolve",
                            "Differential evolution of the random region's phases, and of the phase encoders' gains.")
                    .as(List.of(POPULATION, GENERATIONS, WEIGHT, CROSSOVER, COST), TrainBuiltins::evolve),
            Builtin.declare(
                            "gradient",
                            "Minimises `gcv` over the random region's phases and the phase encoders' gains, with L-BFGS"
                                    + " and the adjoint method. On a bench, trains the free masks by backpropagation with Adam.")
                    .as(
                            List.of(STARTS, STEPS, OptimizeSetting.EPOCHS, OptimizeSetting.BATCH, OptimizeSetting.RATE),
                            call -> new Opaque(
                                    "an optimiser",
                                    "gradient(…)",
                                    new OptimizeSetting(new GradientDescent(call.get(STARTS), call.get(STEPS)), call))),
            constant("The generalised cross-validation error over the training and validation rows.", GCV),
            constant(
                    "The error on the validation rows. In a tie, smaller weights win.",
                    new Opaque("a cost", "validation", MeshSearch.Cost.VALIDATION)));

    public static final List<Builtin> ALL = Stream.of(
                    DataBuiltins.ALL,
                    MediaBuiltins.ALL,
                    SplitSetting.BUILTINS,
                    METHODS,
                    Stream.of(ExtraBaseline.values())
                            .map(ExtraBaseline::builtin)
                            .toList())
            .flatMap(List::stream)
            .toList();

    private TrainBuiltins() {}

    private static Builtin constant(String help, Opaque value) {
        return Builtin.constant(value.text(), help, value);
    }

    private static Value readout(String name, Regression.Loss loss, Arguments call) {
        Optional<Double> lambda = call.find(LAMBDA);
        return new Opaque(
                "a readout",
                name + "(" + lambda.map(value -> Quantity.of(value).toString()).orElse("") + ")",
                new Regression(loss, lambda.<Penalty>map(Penalty.Fixed::new).orElse(Penalty.CROSS_VALIDATED)));
    }

    private static Value evolve(Arguments call) {
        Evolution evolution = new Evolution(
                call.get(POPULATION), call.get(GENERATIONS), call.get(WEIGHT), call.get(CROSSOVER), call.get(COST));
        return new Opaque("an optimiser", "evolve(…)", new OptimizeSetting(evolution, call));
    }
}
