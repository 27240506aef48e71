package org.meshc.compiler.train;

import java.util.List;
import java.util.Objects;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Types;
import org.meshc.runtime.learn.Optimizer;
import org.meshc.runtime.learn.bench.BenchOptics;
import org.meshc.runtime.learn.bench.MaskTraining;
import org.meshc.runtime.learn.mesh.GradientDescent;
import org.meshc.runtime.learn.mesh.MeshSearch;

/**
 * The value of {@code optimize}.
 *
 * @param search what it means on a circuit
 * @param call its arguments, some of which are only for circuits and some only for benches
 */
public record OptimizeSetting(MeshSearch search, Arguments call) {
    static final Parameter<Integer> EPOCHS = Parameter.withDefault(
            "epochs", Types.between(0, 100_000), Quantity.of(10), "benches only: passes over the training rows");
    static final Parameter<Integer> BATCH =
            Parameter.withDefault("batch", Types.between(8, 65_536), Quantity.of(64), "benches only: rows per step");
    static final Parameter<Double> RATE = Parameter.withDefault(
            "rate",
            Types.ANGLE.where(
                    radians -> radians > 0 && radians <= Math.PI,
                    "above zero and at most 180 deg",
                    "> 0 and ≤ 180 deg"),
            Quantity.of(0.15),
            "benches only: maximum phase change per step");

    private static final List<String> FOR_BENCHES = List.of(EPOCHS.name(), BATCH.name(), RATE.name());

    public boolean isGradient() {
        return search instanceof GradientDescent;
    }

    /** Refuses the first argument that is for the other kind of optics. */
    void requireSuits(boolean bench) {
        call.given().keySet().stream()
                .filter(name -> FOR_BENCHES.contains(name) != bench)
                .sorted()
                .findFirst()
                .ifPresent(name -> {
                    throw new CompileError(
                            TrainCode.UNTRAINABLE,
                            Objects.requireNonNull(call.given().get(name)).span(),
                            "`" + name + "` is for " + (bench ? "circuits, not benches" : "benches, not circuits"),
                            bench
                                    ? "use `epochs` to set how long masks are trained"
                                    : "use `steps` to set how long a circuit is optimised");
                });
    }

    Optimizer on(BenchOptics optics) {
        return new MaskTraining(optics, call.get(EPOCHS), call.get(BATCH), call.get(RATE));
    }
}
