package org.meshc.runtime.circuit.model;

import java.util.Map;

/**
 * One element of a wiring. Its matrix is its model's, times its guide's loss and propagation.
 *
 * @param name what the program calls it, for messages and files
 */
public record Part(String name, Guide guide, PartModel model) {
    /** A wiring lists its parts in the order of these kinds. */
    public enum Kind {
        CELL,
        SHIFTER,
        COUPLER,
        WAVEGUIDE,
        /** Any other model. */
        MULTIPORT,
        PORT
    }

    public static Part cell(String name, Guide guide) {
        return new Part(name, guide, Cell.BALANCED);
    }

    public static Part port(String name) {
        return new Part(name, Guide.IDEAL, new Port());
    }

    public Kind kind() {
        return model.kind();
    }

    public Part with(Guide other) {
        return new Part(name, other, model);
    }

    /** The value of each parameter of its guide and its model. A port has none. */
    public Map<PartModel.Parameter, Double> parameters(Phases heaters) {
        Map<PartModel.Parameter, Double> values = guide.parameters();
        values.putAll(model.parameters(heaters));
        return kind() == Kind.PORT ? Map.of() : values;
    }

    /** With other values for some of its parameters. Heaters are no part of it, and are ignored. */
    public Part with(Map<PartModel.Parameter, Double> changed) {
        return changed.isEmpty() ? this : new Part(name, guide.with(changed), model.with(changed));
    }

    /** The power that a coupler sends across; 0 for every other kind. */
    public double coupling() {
        return model instanceof Coupler coupler ? coupler.coupling() : 0;
    }
}
