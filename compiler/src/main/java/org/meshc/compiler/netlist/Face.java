package org.meshc.compiler.netlist;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.ElectroOpticModulator;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Terminal;

/** Something that {@code ->} can join, once. */
public final class Face implements Value {
    /** What lies behind a face. */
    sealed interface End {
        record OfPart(Terminal terminal) implements End {}

        /** A component's port, which passes straight through to its other face. */
        record Through() implements End {}

        /** An end of a modulator in a laser's fibre, which passes straight through to its other end. */
        record InFibre(ElectroOpticModulator modulator) implements End {}

        /** A port of the chip or circuit itself. Instruments take its outer face, and all else its inner one. */
        record OfPort(int port, boolean isOuter) implements End {}

        /** The lines of one laser, or one detector. They have no port yet. */
        record Instrument(List<Laser> lines, List<Detector> detectors) implements End {}

        record OfStage() implements End {}
    }

    final End end;
    /** The other face of a port. */
    private @Nullable Face twin;

    @Nullable
    Face mate;

    @Nullable
    Span joinedAt;
    /** Whether it stood on the left of its arrow. */
    boolean leads;

    Face(End end) {
        this.end = end;
    }

    /** Makes the two faces of a port, and returns the first. */
    static Face pair(End first, End second) {
        Face face = new Face(first);
        face.twin = new Face(second);
        face.twin.twin = face;
        return face;
    }

    /** The face of a port that a component's user sees. */
    public Face outer() {
        return Objects.requireNonNull(twin);
    }

    /** The number of the circuit's port, if this is a face of one. */
    public OptionalInt port() {
        return end instanceof End.OfPort own ? OptionalInt.of(own.port()) : OptionalInt.empty();
    }

    /** Where this face leads, past any components' ports and fibres; empty if the way ends in the open. */
    Optional<Face> far() {
        return next().flatMap(
                        face -> face.end instanceof End.InFibre ? face.outer().far() : Optional.of(face));
    }

    /** The same, past components' ports alone. */
    Optional<Face> next() {
        Face reached = mate;
        while (reached != null && reached.end instanceof End.Through) {
            reached = reached.outer().mate;
        }
        return Optional.ofNullable(reached);
    }

    /** The lines of the laser whose face this is, each with the modulator in its fibre. */
    List<Laser> lines() {
        Optional<ElectroOpticModulator> modulator =
                next().map(face -> face.end instanceof End.InFibre fibre ? fibre.modulator() : null);
        return end instanceof End.Instrument own
                ? own.lines().stream().map(line -> line.through(modulator)).toList()
                : List.of();
    }

    /** The port whose outer face this leads to, if it does. */
    Optional<Integer> farPort() {
        return far().map(face -> face.end instanceof End.OfPort own && own.isOuter() ? own.port() : null);
    }

    @Override
    public String describe() {
        return "a terminal";
    }

    @Override
    public String toString() {
        return describe();
    }
}
