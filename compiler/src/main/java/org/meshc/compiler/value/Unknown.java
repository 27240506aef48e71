package org.meshc.compiler.value;

import java.util.Optional;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.fit.FreeValue;
import org.meshc.runtime.circuit.model.Phases;

/**
 * What one use of {@code free} makes.
 *
 * @param identity the same for all copies of it, whatever they are called
 * @param name empty until it is given one. One that starts with a dot is to follow the name of its part
 * @param kind empty for a bare {@code free} that has not yet stood for a coupling or a phase
 */
public record Unknown(
        Object identity, Span span, String name, Optional<FreeValue.Kind> kind, Quantity low, Quantity high) {
    public static Unknown bare(Span span) {
        return new Unknown(new Object(), span, "", Optional.empty(), Quantity.of(0), Quantity.of(1));
    }

    public static Unknown between(Quantity low, Quantity high, Span span) {
        return new Unknown(new Object(), span, "", Optional.of(FreeValue.Kind.BOUNDED), low, high);
    }

    public boolean isBare() {
        return !kind.equals(Optional.of(FreeValue.Kind.BOUNDED));
    }

    /** Unless it has a name. */
    public Unknown named(String given) {
        return name.isEmpty() ? new Unknown(identity, span, given, kind, low, high) : this;
    }

    /** Unless it has a kind. */
    Unknown as(FreeValue.Kind natural) {
        Quantity top = natural == FreeValue.Kind.PHASE ? Quantity.of(Phases.FULL_TURN) : high;
        return kind.isEmpty() ? new Unknown(identity, span, name, Optional.of(natural), low, top) : this;
    }

    /** Its value before any fit: no phase, or else the middle of its range. */
    public double standing() {
        return kind.equals(Optional.of(FreeValue.Kind.PHASE)) ? 0 : at(0.5);
    }

    double at(double fraction) {
        return fraction == 1 ? high.value() : low.value() + fraction * (high.value() - low.value());
    }

    /** As a fit takes it, under its final name. It must have a kind. */
    public FreeValue toFreeValue(String unique) {
        return switch (kind.orElseThrow()) {
            case PHASE -> FreeValue.phase(unique, standing());
            case COUPLING -> FreeValue.coupling(unique, standing());
            case BOUNDED ->
                new FreeValue(
                        unique, FreeValue.Kind.BOUNDED, low.value(), high.value(), standing(), high.displayUnit());
        };
    }
}
