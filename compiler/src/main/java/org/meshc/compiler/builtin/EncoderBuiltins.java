package org.meshc.compiler.builtin;

import java.util.Collections;
import java.util.List;
import org.meshc.compiler.design.CellState;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.netlist.Blueprint;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.Limits;
import org.meshc.compiler.value.ListValue;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Unit;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Modulation;

/** The ways to put data on light: as stages, and as states of cells that are set by hand. */
public final class EncoderBuiltins {
    private static final String ARMS_TAKE = "an integer ≥ 1, or a list of feature indices from 0";

    /** Each arm's feature. */
    private static final Type<List<Integer>> FEATURE_LIST = new Type<>(ARMS_TAKE, EncoderBuiltins::features);

    private static final Type<Double> SPAN_TYPE =
            Types.positive(Types.ANGLE).limited(angle -> angle <= 1e6, "at most 1e6 rad");
    private static final String WHICH =
            "a count, to take the features in order, or the feature of each, as in [0, 1, 0, 1]";

    private static final Parameter<List<Integer>> FEATURES =
            Parameter.required("features", FEATURE_LIST, "the arms that carry data: " + WHICH);
    private static final Parameter<List<Integer>> ARMS =
            Parameter.required("arms", FEATURE_LIST, "the arms that carry data: " + WHICH);
    private static final Parameter<List<Integer>> COUNT = Parameter.required("count", FEATURE_LIST, WHICH);
    private static final Parameter<Integer> REFERENCES = Parameter.withDefault(
            "references", Types.between(0, Limits.PARTS), Quantity.of(0), "extra arms with unmodulated light");
    private static final Parameter<Double> SPAN = Parameter.withDefault(
            "span",
            SPAN_TYPE,
            Unit.DEGREE.times(180),
            "each gain g is random within ±span; a larger span resolves finer detail, but needs more rows");
    private static final Parameter<Double> CELL_SPAN =
            Parameter.optional("span", SPAN_TYPE, "makes them phase encoders, with random gains within ±span");

    static final Builtin ENCODER = Builtin.declare(
                    "encoder", "Multiplies the field on each arm by one feature. Its width is features + references.")
            .as(List.of(FEATURES, REFERENCES), call -> stage("encoder", call, FEATURES, 0));

    static final Builtin PHASE_ENCODER = Builtin.declare(
                    "phase_encoder",
                    "Multiplies the field on each arm by exp(i g x), where x is one feature. The gains g are redrawn in each repeat.")
            .as(List.of(ARMS, REFERENCES, SPAN), call -> stage("phase_encoder", call, ARMS, call.get(SPAN)));

    static final Builtin ENCODERS = Builtin.declare(
                    "encoders",
                    "A list of states that turns cells into encoders. Features are assigned in the order that"
                            + " the cells are set.")
            .as(List.of(COUNT, CELL_SPAN), EncoderBuiltins::states);

    private EncoderBuiltins() {}

    private static List<Integer> features(Value value, Span span) {
        if (!(value instanceof ListValue)) {
            return Collections.nCopies(Types.between(1, Limits.PARTS).convert(value, span), Modulation.NEXT_FEATURE);
        }
        return Types.between(0, Limits.PARTS)
                .oneOrMany()
                .where(arms -> !arms.isEmpty() && arms.size() <= Limits.PARTS, "1 to " + Limits.PARTS + " features")
                .convert(value, span);
    }

    private static Value stage(String name, Arguments call, Parameter<List<Integer>> arms, double span) {
        return new Blueprint.OfStage(name, new Stage.Encoder(modulations(call.get(arms), span), call.get(REFERENCES)));
    }

    private static Value states(Arguments call) {
        List<Modulation> each =
                modulations(call.get(COUNT), call.find(CELL_SPAN).orElse(0.0));
        return ListValue.computed(
                each.size(), index -> CellState.encoder(each.get(index)).shownAs("encoder"));
    }

    private static List<Modulation> modulations(List<Integer> features, double span) {
        return features.stream().map(feature -> new Modulation(feature, span)).toList();
    }
}
