package org.meshc.compiler.netlist;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.meshc.compiler.design.CellState;
import org.meshc.compiler.design.ChipOptions;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.value.Unknown;
import org.meshc.compiler.value.Value;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.math.Formula;

/** What a built-in part's call gives. Inside a netlist it at once becomes an {@link Instance}. */
public sealed interface Blueprint extends Value {
    /** A part's chip, the cell of the lattice that it is to be placed on, and whether to round lengths to whole cells. */
    record Context(ChipOptions chip, Optional<Guide> lattice, boolean roundsLengths) {
        public Guide cell() {
            return chip.cell();
        }
    }

    /**
     * A part.
     *
     * @param noun what it is, without an article
     * @param base the part, before its parameters have their values
     * @param parameters those that the call gives, each of which may depend on unknowns
     * @param buses the terminals of each of its members, by their index in its model; empty for just {@code in} and {@code out}
     * @param state the phases that it starts with, if the call gave any
     * @param hasBareIndex whether it gives an effective index and no wavelength for it
     */
    record OfPart(
            String noun,
            Function<ChipOptions, Part> base,
            Function<Context, Map<PartModel.Parameter, Formula<Unknown>>> parameters,
            Map<String, List<Integer>> buses,
            Optional<CellState> state,
            Optional<Chip.Segment> drawn,
            boolean hasBareIndex)
            implements Blueprint {
        /** One with no parameters, no state and no place in a drawing. */
        public static OfPart of(String noun, Function<ChipOptions, Part> base) {
            return new OfPart(noun, base, context -> Map.of(), Map.of(), Optional.empty(), Optional.empty(), false);
        }

        /** One with no length. */
        public static OfPart of(String noun, PartModel model) {
            return of(noun, chip -> new Part("", Guide.IDEAL, model));
        }

        public OfPart with(
                Function<Context, Map<PartModel.Parameter, Formula<Unknown>>> others, Optional<Chip.Segment> segment) {
            return new OfPart(noun, base, others, buses, state, segment, hasBareIndex);
        }

        public OfPart withBuses(Map<String, List<Integer>> others) {
            return new OfPart(noun, base, parameters, others, state, drawn, hasBareIndex);
        }

        public OfPart withState(Optional<CellState> other) {
            return new OfPart(noun, base, parameters, buses, other, drawn, hasBareIndex);
        }

        public OfPart withBareIndex(boolean bare) {
            return new OfPart(noun, base, parameters, buses, state, drawn, bare);
        }

        /** The part with its unknowns where they stand. */
        Part standing(String name, Context context) {
            Map<PartModel.Parameter, Double> values = new EnumMap<>(PartModel.Parameter.class);
            parameters
                    .apply(context)
                    .forEach((parameter, formula) -> values.put(parameter, formula.value(Unknown::standing)));
            Part part = base.apply(context.chip()).with(values);
            return new Part(name, part.guide(), part.model());
        }

        @Override
        public String describe() {
            return "a " + noun;
        }
    }

    /** A stage, and the name of its built-in. */
    record OfStage(String name, Stage stage) implements Blueprint {
        @Override
        public String describe() {
            return "the stage `" + name + "`";
        }
    }

    /** A laser's lines, which have no port yet. */
    record OfLaser(List<Laser> lines) implements Blueprint {
        @Override
        public String describe() {
            return "a laser";
        }
    }

    /** Equal detectors, which have no ports yet. */
    record OfDetectors(int count, Detector each) implements Blueprint {
        @Override
        public String describe() {
            return "a detector";
        }
    }
}
