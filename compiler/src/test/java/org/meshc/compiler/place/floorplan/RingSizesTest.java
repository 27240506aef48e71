package org.meshc.compiler.place.floorplan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.compiler.place.Programs;

/** The lengths that the standard lattices offer, which follow from their faces. */
class RingSizesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        hexagonal(4, 4) | 2 | [6, 10, 12]
        square(4, 4)    | 4 | [4, 8, 12]
        clements(6)     | 0 | []
        """)
    void aLatticeHasItsPeriodAndItsRings(String chip, double period, String sizes) {
        Fabric fabric =
                Fabric.of(Floorplan.of(Programs.on(chip, "").circuit().layout().chip()), false);
        RingSizes rings = new RingSizes(fabric);
        assertThat(new Periodicity(fabric).period).isCloseTo(period, within(1e-9));
        assertThat(IntStream.rangeClosed(0, 12)
                        .filter(size -> rings.mayExist(size, period))
                        .boxed()
                        .toList())
                .hasToString(sizes);
    }
}
