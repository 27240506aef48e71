package org.meshc.runtime.circuit.model;

import java.util.List;

/** Where light enters and leaves a wiring. Its only terminal is its inner face. */
public record Port() implements BuiltInModel {

    @Override
    public Part.Kind kind() {
        return Part.Kind.PORT;
    }

    @Override
    public int outputs() {
        return 0;
    }

    @Override
    public List<Passage> passages() {
        return List.of();
    }

    @Override
    public void scatter(Phases heaters, double wavelength, double[] values, int at) {}
}
