package org.meshc.compiler.design;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.meshc.compiler.value.Complex;
import org.meshc.runtime.circuit.model.Modulation;

/** Something that the compiler builds from cells, or finds cells for. Lengths are in metres and times in seconds. */
public sealed interface Stage {
    /** Stands for the input width of a stage that takes any. */
    int ANY_WIDTH = -1;

    default int inputs() {
        return 1;
    }

    default int outputs() {
        return inputs();
    }

    /** Gives each output its share of the power. The shares come to 1. */
    record Splitter(List<Double> shares) implements Stage {
        public static Splitter equal(int outputs) {
            return new Splitter(Collections.nCopies(outputs, 1.0 / outputs));
        }

        public boolean isEqual() {
            return shares.stream().distinct().count() == 1;
        }

        @Override
        public int outputs() {
            return shares.size();
        }
    }

    /** Paths side by side, whose group delays differ as these do. */
    record Delays(List<Double> delays) implements Stage {
        /** The same differences, with the least delay 0. */
        public static Delays apart(List<Double> delays) {
            double min = Collections.min(delays);
            return new Delays(delays.stream().map(delay -> delay - min).toList());
        }

        @Override
        public int inputs() {
            return delays.size();
        }
    }

    /** Any matrix {@code [out][in]} but zero, to be made up to one factor. */
    record Linear(List<List<Complex>> rows) implements Stage {
        @Override
        public int inputs() {
            return rows.get(0).size();
        }

        @Override
        public int outputs() {
            return rows.size();
        }
    }

    /** The arms that carry data, then the reference arms. */
    record Encoder(List<Modulation> arms, int references) implements Stage {
        public int features() {
            return arms.size();
        }

        @Override
        public int inputs() {
            return features() + references;
        }
    }

    /** Free cells that mix every input into every output. */
    record RandomRegion(int outputs, boolean resonant) implements Stage {
        @Override
        public int inputs() {
            return ANY_WIDTH;
        }
    }

    /** A square matrix {@code [out][in]}, which has not been checked for being unitary. */
    record Unitary(List<List<Complex>> rows) implements Stage {
        @Override
        public int inputs() {
            return rows.size();
        }
    }

    /** A path of least loss, or else of the nearest length or delay. At most one of the two is given. */
    record Route(Optional<Double> delay, Optional<Double> length) implements Stage {
        public static final Route SHORTEST = new Route(Optional.empty(), Optional.empty());
    }

    /** A path with a ring beside it, resonant at a wavelength if one is given, and of this many cells if that is. */
    record Ring(Optional<Double> at, double coupling, Optional<Integer> cells) implements Stage {}
}
